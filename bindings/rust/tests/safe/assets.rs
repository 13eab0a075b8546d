use crate::*;
use acpack::*;

#[test]
fn failures_name_their_kind_and_cause() {
    let error = Pack::open(scratch("absent.acpack")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NOT_FOUND);
    assert!(error.to_string().contains("absent.acpack"), "{error}");
    assert_eq!(failure(Pack::open("a\0b")), ErrorKind::BAD_ARGUMENT);
    assert_eq!(failure(Pack::from_bytes(&[])), ErrorKind::NOT_A_PACK);
    assert_eq!(sample().mesh(0x01FF_FFFF).unwrap_err().to_string(), "not in the pack");

    let old = Pack::open(checkout().join("tests/data/recipe-10.acpack")).unwrap();
    assert!(!old.has_kind(Kind::ANIMATION));
    assert_eq!(failure(old.animation(0x0300_0001)), ErrorKind::NOT_BAKED);
}

#[test]
fn a_pack_opens_from_unaligned_bytes_and_shows_damage() {
    let pack = sample();
    let mut bytes = [&[0], pack.info().bytes()].concat();
    Pack::from_bytes(&bytes[1..]).unwrap().verify().unwrap();
    let largest = pack.sections().max_by_key(|section| section.size).unwrap();
    bytes[1 + (largest.offset + largest.size / 2) as usize] ^= 1;
    assert_eq!(failure(Pack::from_bytes(&bytes[1..]).and_then(|pack| pack.verify())), ErrorKind::DAMAGED);
    assert_eq!(version(), env!("CARGO_PKG_VERSION"));
}

/// A slice with another array's count would reach out of its section, or into its neighbour.
#[test]
fn every_asset_has_slices_that_lie_apart_in_the_pack() {
    macro_rules! spans {
        ($view:expr, $($slice:ident),*) => {{
            let view = $view.unwrap();
            vec![$((view.$slice().as_ptr() as usize, std::mem::size_of_val(view.$slice()))),*]
        }};
    }
    let pack = sample();
    let whole = pack.info().bytes().as_ptr_range();
    for kind in Kind::all() {
        for id in pack.ids(kind).map(Result::unwrap) {
            let mut spans = match kind {
                Kind::MESH => [
                    spans!(pack.mesh(id), draws, lods),
                    spans!(pack.mesh(id).map(|mesh| mesh.geometry()), vertices, indices),
                    spans!(pack.mesh_collision(id), nodes, references, polygons, corners),
                ]
                .concat(),
                Kind::SETUP => spans!(
                    pack.setup(id),
                    parts,
                    placement_keys,
                    placements,
                    cylinders,
                    spheres,
                    lights,
                    emitters
                ),
                Kind::CELL => [
                    spans!(pack.cell(id), draws, portals, placed),
                    spans!(pack.cell_collision(id), nodes, polygons, cell_nodes, portal_polygons, corners),
                ]
                .concat(),
                Kind::LANDBLOCK => {
                    spans!(pack.landblock(id), placed, buildings, building_portals, building_cells)
                }
                Kind::PALETTE => spans!(pack.palette(id), colors),
                Kind::ANIMATION => spans!(pack.animation(id), part_frames, root_frames, hooks),
                Kind::MOTION_TABLE => spans!(pack.motion_table(id), styles, cycles, modifiers, links, clips),
                Kind::PALETTE_SET => spans!(pack.palette_set(id), palette_ids),
                Kind::CLOTHING => spans!(pack.clothing(id), bodies, parts, swaps, templates, dyes, ranges),
                Kind::SCRIPT => spans!(pack.script(id), hooks),
                Kind::SCRIPT_TABLE => spans!(pack.script_table(id), effects, choices),
                Kind::SCENE => spans!(pack.scene(id), objects),
                _ => continue,
            };
            spans.retain(|&(_, size)| size > 0);
            spans.extend([(whole.start as usize, 0), (whole.end as usize, 0)]);
            spans.sort_unstable();
            assert_eq!((spans[0].0, spans[spans.len() - 1].0), (whole.start as usize, whole.end as usize));
            assert!(
                spans.windows(2).all(|pair| pair[0].0 + pair[0].1 <= pair[1].0),
                "{} {id:08X}",
                kind.name()
            );
        }
    }
}

#[test]
fn a_mesh_is_its_part_of_the_pools() {
    let pack = sample();
    let mesh = pack.mesh(COTTAGE).unwrap();
    let geometry = mesh.geometry();
    assert_eq!(
        geometry.vertices().as_ptr(),
        pack.vertices().unwrap()[geometry.first_vertex() as usize..].as_ptr()
    );
    let top = geometry.vertices().iter().map(|vertex| vertex.position.z).fold(f32::MIN, f32::max);
    assert_eq!(top, mesh.bounds().max.z);
    assert_eq!(as_bytes(geometry.vertices()).len(), 32 * geometry.vertices().len());
    let material = &pack.materials().unwrap()[mesh.draws()[0].material_index as usize];
    assert_eq!(pack.material(material.id).unwrap(), material);
    assert_eq!(material.blend(), Blend::OPAQUE);
    assert_eq!(Pipeline::get(material.pipeline(Target::NONE)).unwrap().blend, None);
    assert_eq!(Pipeline::all().count(), sys::ACP_FRAME_PIPELINE_COUNT as usize);
}

#[test]
fn short_buffers_and_made_up_records_are_refused() {
    let (pack, mut decoder) = (sample(), Decoder::new().unwrap());
    let texture = pack.texture(pack.id_at(Kind::TEXTURE, 0).unwrap()).unwrap();
    let options = ReadFlags::AS_RGBA8.into();
    let mut texels = decoder.read_to_vec(&pack, texture.id, &options).unwrap();
    assert_eq!(texels.len() as u32, 4 * texture.width * texture.height);
    assert!(texels.iter().any(|&byte| byte != 0));
    assert_eq!(failure(decoder.read(&pack, texture.id, &options, &mut texels[1..])), ErrorKind::TOO_SMALL);
    assert_eq!(failure(Texture { width: u32::MAX, ..texture }.layout(&options)), ErrorKind::BAD_ARGUMENT);
    assert_eq!(failure(Texture { format: 99, ..texture }.copy(&options)), ErrorKind::BAD_ARGUMENT);

    let ground = pack.ground().unwrap();
    let mut read =
        |layer| failure(ground.read_layer(&mut decoder, GroundLayers::COLORS, layer, &options, &mut [0]));
    assert_eq!((read(0), read(u32::MAX)), (ErrorKind::TOO_SMALL, ErrorKind::BAD_ARGUMENT));
    assert_eq!(
        failure(pack.landblock(VILLAGE).unwrap().paint_ground(1, &mut [0; 255])),
        ErrorKind::TOO_SMALL
    );
    assert_eq!(
        failure(pack.setup(HOB).unwrap().rest_pose(&mut [Transform::IDENTITY; 5])),
        ErrorKind::TOO_SMALL
    );
    let never = SkyTime { day_group: u32::MAX, time: 0.0 };
    assert_eq!(failure(pack.region().unwrap().sky_light(never)), ErrorKind::BAD_ARGUMENT);
}

#[test]
fn the_outdoors_agrees_with_its_records() {
    let pack = sample();
    let (region, village) = (pack.region().unwrap(), pack.landblock(VILLAGE).unwrap());
    let heights = region.terrain_heights(&village).unwrap();
    assert_eq!(heights, village.terrain().unwrap().heights.map(|step| region.land_heights()[step as usize]));
    assert_eq!(region.footing(&village, 24.0, 48.0).unwrap().height, heights[9 + 2]);
    assert_eq!(region.terrain_mesh(&village).unwrap().vertices[80].position.z, heights[80]);
    assert!(region.terrain_normals(&village, NormalFlags::NONE).unwrap().iter().all(|normal| normal.z > 0.0));
    assert!(village.water().unwrap().squares().contains(&Wetness::DRY));

    let (mut scenery, mut needs) = (Vec::new(), Needs::default());
    village.list_scenery(&mut scenery).unwrap();
    let first = scenery.clone();
    village.list_scenery(&mut scenery).unwrap();
    assert!(!first.is_empty() && first == scenery);
    village.list_needs(InstanceFlags::NONE, &mut needs).unwrap();
    assert!(needs.mesh_ids.contains(&COTTAGE) && !needs.textures.is_empty() && !needs.cell_ids.is_empty());
    pack.prefetch_needs(&needs).unwrap();
}

#[test]
fn a_point_finds_its_room() {
    let pack = sample();
    let village = pack.landblock(VILLAGE).unwrap();
    let room = village.cells().next().unwrap().unwrap();
    let Bounds { min, max } = *room.bounds();
    let middle = Vector::new((min.x + max.x) / 2.0, (min.y + max.y) / 2.0, (min.z + max.z) / 2.0);
    let [x, y, z] = (Transform::from(*room.frame()) * Transform::at(middle)).rows.map(|row| row[3]);
    assert!(room.contains(Vector::new(x, y, z)).unwrap());
    assert_eq!(village.containing_cell(Vector::new(x, y, z)).unwrap().unwrap().id(), room.id());
    assert!(village.containing_cell(Vector::new(x, y, z + 100.0)).unwrap().is_none());
    let mut visible = vec![0; 99];
    room.list_visible(&mut visible);
    assert_eq!(visible, (0..=u16::MAX).filter(|&number| room.sees(number)).collect::<Vec<_>>());
}

/// The crate hands C undefined memory for a view.
#[test]
fn c_sets_every_field_of_a_view() {
    fn check<T: std::fmt::Debug>(find: impl Fn(*mut T) -> sys::acp_result) {
        let [over_zeros, over_ones] = [0x00, 0xFF].map(|byte| unsafe {
            let mut view = std::mem::MaybeUninit::<T>::uninit();
            view.as_mut_ptr().write_bytes(byte, 1);
            (find(view.as_mut_ptr()) == sys::ACP_OK).then(|| format!("{:?}", view.assume_init()))
        });
        assert_eq!(over_zeros, over_ones);
    }
    let odd_path = scratch("odd-views.acpack");
    Bake::new(checkout().join("tests/data/oddities"), &odd_path).run(&mut ()).unwrap();
    for pack in [sample(), Pack::open(odd_path).unwrap()] {
        check(|view| unsafe { sys::acp_get_region(pack.as_raw(), view) });
        check(|view| unsafe { sys::acp_get_ground(pack.as_raw(), view) });
        for id in Kind::all().flat_map(|kind| pack.ids(kind)).map(Result::unwrap) {
            macro_rules! check_all {
                ($($find:ident)*) => { $(check(|view| unsafe { sys::$find(pack.as_raw(), id, view) });)* };
            }
            check_all!(acp_find_mesh acp_find_mesh_collision acp_find_setup acp_find_palette acp_find_scene);
            check_all!(acp_find_cell acp_find_cell_collision acp_find_landblock acp_find_script);
            check_all!(acp_find_animation acp_find_motion_table acp_find_palette_set acp_find_clothing);
            check_all!(acp_find_script_table);
        }
    }
}
