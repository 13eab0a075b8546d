use crate::*;
use acpack::*;
use std::alloc::{GlobalAlloc, Layout, System};

thread_local!(static ALLOCATIONS: std::cell::Cell<u32> = Default::default());

struct Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.with(|count| count.set(count.get() + 1));
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        System.dealloc(pointer, layout)
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(call: impl FnOnce()) -> u32 {
    let before = ALLOCATIONS.with(|count| count.get());
    call();
    ALLOCATIONS.with(|count| count.get()) - before
}

/// Looks north at `spot`.
fn village_view(pack: &Pack) -> (View, Vector) {
    let ground = pack.region().unwrap().ground_height(&pack.landblock(VILLAGE).unwrap(), 84.0, 96.0).unwrap();
    let (eye, forward) = (Vector::new(84.0, 90.0, ground + 2.0), Vector::new(0.0, 1.0, 0.0));
    let view = View { cell_id: VILLAGE, eye, forward, field_of_view: 60.0, aspect: 1.0, ..View::default() };
    (view, Vector::new(84.0, 96.0, ground))
}

/// Gives how many meshes, textures and patches arrived, and how many things left.
fn upload_all(world: &mut World) -> [u32; 4] {
    let mut counts = [0; 4];
    while let Some(Change { resource, event }) = world.next_change(ChangeFlags::NONE) {
        let (place, is_sound) = match event {
            Event::Geometry(geometry) => (0, !geometry.indices().is_empty()),
            Event::Texture(texture, flags) => (1, texture.width > 0 && flags.contains(ReadFlags::ALL_LEVELS)),
            Event::Ground(patch, _) => (2, patch.vertices[80][2] > 0.0),
            Event::Left(_) => (3, true),
        };
        assert!(is_sound, "{event:?}");
        counts[place] += 1;
        if place != 3 {
            world.set_uploaded(resource, Some(Upload::default())).unwrap();
        }
    }
    counts
}

#[test]
fn a_world_streams_in_and_out() {
    let pack = sample();
    let (view, _) = village_view(&pack);
    let mut world = World::new(&pack, &WorldOptions::default()).unwrap();
    assert!(world.frame().commands().is_empty());
    assert!(world.build_frame(&view, []).unwrap().missing_count() > 0);
    assert!(matches!(upload_all(&mut world), [1..=999, 1..=999, 1..=999, 0]));
    let frame = world.build_frame(&view, []).unwrap();
    assert!(frame.missing_count() == 0 && frame.is_outside() && frame.uniforms().eye == view.eye);
    let commands: u32 =
        frame.passes().iter().flat_map(|pass| frame.runs_of(pass)).map(|run| run.command_count).sum();
    assert!(commands > 0 && commands as usize == frame.commands().len());

    world.build_frame(&View { cell_id: 0x0190_0100, ..view }, []).unwrap();
    assert!(upload_all(&mut world)[3] > 0);
}

#[test]
fn bad_views_actors_and_numbers_are_refused() {
    let pack = sample();
    let (view, spot) = village_view(&pack);
    assert_eq!(
        failure(World::new(&pack, &WorldOptions { radius: 999, ..Default::default() })),
        ErrorKind::BAD_ARGUMENT
    );
    let mut world = World::new(&pack, &WorldOptions::default()).unwrap();
    world.build_frame(&view, []).unwrap();
    upload_all(&mut world);
    assert!(!world.build_frame(&view, []).unwrap().commands().is_empty());
    assert_eq!(failure(world.build_frame(&View::default(), [])), ErrorKind::BAD_ARGUMENT);
    assert!(world.frame().commands().is_empty());

    let appearance = Some(Appearance { pose: &[Transform::IDENTITY], ..Default::default() });
    let hob = Instance { appearance, ..Instance::model(HOB, Transform::at(spot)) };
    assert_eq!(failure(world.build_frame(&view, [Actor::new(hob, 0)])), ErrorKind::BAD_ARGUMENT);
    assert!(
        world.set_uploaded(u32::MAX, None).is_err() && world.set_handle_uploaded(u32::MAX, None).is_err()
    );
}

#[test]
fn each_actor_keeps_its_own_appearance() {
    let pack = sample();
    let (view, spot) = village_view(&pack);
    let poses: Vec<_> =
        (0..100).map(|number| [Transform::at(Vector::new(0.0, number as f32, 0.0)); 6]).collect();
    let actors = poses.iter().zip(1..).map(|(pose, user_data)| {
        let appearance = Some(Appearance { pose, ..Default::default() });
        Actor::new(Instance { appearance, user_data, ..Instance::model(HOB, Transform::at(spot)) }, 0)
    });
    let mut world = World::new(&pack, &WorldOptions::default()).unwrap();
    world.build_frame(&view, actors.clone()).unwrap();
    upload_all(&mut world);
    // A filter hides the count, so the staging grows, and moves, as it is filled.
    let frame = world.build_frame(&view, actors.cycle().take(300).filter(|_| true)).unwrap();
    let draws: Vec<_> = frame.instances().iter().filter(|draw| draw.user_data > 0).collect();
    assert!(draws.len() >= 300 * 6);
    assert!(draws.iter().all(|draw| draw.transform.rows[1][3] == spot.y + (draw.user_data - 1) as f32));
}

#[test]
fn a_warmed_frame_allocates_nothing() {
    let pack = sample();
    let (mut view, spot) = village_view(&pack);
    let (place, dressing) = (Transform::at(spot), creatures::coat(&pack).dress(&pack, HOB, |_| 0).unwrap());
    let (mut world, mut list) = (World::new(&pack, &WorldOptions::default()).unwrap(), DrawList::default());
    let (mut player, mut pose) = (Player::new(&pack, HOB, 0).unwrap(), Vec::new());
    let mut fire = Effects::new(&pack, FIRE, &Default::default()).unwrap();
    let (mut fired, mut particles) = (HookList::with_capacity(16), ParticleList::with_capacity(512));
    let (mut decoder, mut texels) = (Decoder::new().unwrap(), vec![0; 1 << 22]);
    let texture_id = pack.id_at(Kind::TEXTURE, 0).unwrap();

    let mut play = |frames| {
        for _ in 0..frames {
            view.seconds += 0.03;
            fired.clear();
            particles.clear();
            player.play(WALK, 1.0).unwrap();
            player.advance(0.03, Some(&mut fired)).unwrap();
            player.pose(PoseFlags::SMOOTH, &mut pose);
            fire.update(0.03, &place, &[], Some(&mut fired)).unwrap();
            fire.add_particles(&mut particles).unwrap();
            let hob =
                Instance { appearance: Some(dressing.appearance(&pose)), ..Instance::model(HOB, place) };
            let actors = particles.iter().chain([hob]).map(|instance| Actor::new(instance, VILLAGE));
            world.build_frame(&view, actors).unwrap();
            upload_all(&mut world);
            list.build(
                &pack,
                [hob],
                DrawOptions { camera: Some(view.eye), sort: true, ..Default::default() },
            )
            .unwrap();
            decoder.read(&pack, texture_id, &Default::default(), &mut texels).unwrap();
            assert!(pack.mesh(0).is_err());
        }
    };
    assert!(allocations_in(|| play(300)) > 0);
    assert_eq!(allocations_in(|| play(100)), 0);
    assert!(particles.iter().len() > 0 && world.frame().missing_count() == 0);
}

#[test]
fn a_draw_list_grows_splits_sorts_and_rebases() {
    let (pack, mut list) = (sample(), DrawList::default());
    let village = Instance::new(InstanceKind::LANDBLOCK, VILLAGE);
    list.build(&pack, [village], Default::default()).unwrap();
    let whole = list.commands().to_vec();
    assert_eq!(list.runs().iter().map(|run| run.command_count as usize).sum::<usize>(), whole.len());
    let pieces = village.split(&pack).unwrap();
    assert!(pieces.len() > 1);
    list.build(&pack, pieces, Default::default()).unwrap();
    assert_eq!(list.commands(), whole);

    let hobs = [1, 9, 5].map(|x| Instance {
        user_data: x,
        ..Instance::model(HOB, Transform::at(Vector::new(x as f32, 0.0, 0.0)))
    });
    list.build(
        &pack,
        hobs,
        DrawOptions { camera: Some(Vector::default()), sort: true, ..Default::default() },
    )
    .unwrap();
    let mut order: Vec<u32> = list.data().iter().map(|draw| draw.user_data).collect();
    order.dedup();
    assert_eq!(order, [9, 5, 1]);

    let mut build = |rebase: Rebase| {
        list.build(&pack, [village], DrawOptions { rebase: Some(rebase), ..Default::default() }).unwrap();
        list.commands().to_vec()
    };
    assert_eq!(build(&mut |_, _, _| None), []);
    let in_place = &mut |_, _, geometry: Geometry| {
        Some(GeometryBase { first_vertex: geometry.first_vertex(), first_index: geometry.first_index() })
    };
    assert_eq!(build(in_place), whole);
    assert_eq!(panic_of(|| build(&mut |_, _, _| panic!("no room"))), "no room");
    assert!(list.commands().is_empty());
}

#[test]
fn a_ray_meets_the_ground_and_a_point_crosses_landblocks() {
    let pack = sample();
    let (_, spot) = village_view(&pack);
    let mut world = World::new(&pack, &WorldOptions::default()).unwrap();
    let above = Place { cell_id: VILLAGE, position: Vector { z: spot.z + 10.0, ..spot } };
    let below = Vector { z: spot.z - 10.0, ..spot };
    let hit = world.cast_ray(above, below, HitKinds::GROUND | HitKinds::ROOM).unwrap();
    assert!(hit.kind() == HitKinds::GROUND && (hit.distance - 10.0).abs() < 1e-3);
    assert_eq!(world.cast_ray(above, below, HitKinds::ROOM).unwrap().kind(), HitKinds::NONE);
    assert_eq!(
        failure(world.cast_ray(above, Vector { x: f32::NAN, ..spot }, HitKinds::ANYTHING)),
        ErrorKind::BAD_ARGUMENT
    );

    let east = world.follow_point(above, Vector::new(200.0, 96.0, 500.0)).unwrap();
    assert_eq!((east.cell_id, east.position.x), (0xAAB4_FFFF, 8.0));
    assert_eq!(world.locate_point(VILLAGE, above.position), Ok(None));
}
