use crate::*;
use acpack::*;

pub fn coat(pack: &Pack) -> Outfit {
    let mut outfit = Outfit::default();
    assert!(outfit.wear(pack, HOB, &Garment { clothing_id: COAT, template_key: 1, shades: &[0.9] }).unwrap());
    outfit
}

#[test]
fn a_player_moves_its_parts_and_a_copy_moves_alike() {
    let pack = sample();
    let mut player = Player::new(&pack, HOB, 0).unwrap();
    assert_eq!(failure(player.play(0x4000_0999, 1.0)), ErrorKind::NOT_FOUND);
    player.play(WALK, 1.0).unwrap();
    assert_eq!(player.motion(), WALK);
    let [still, moved, copied] = [0.0, 0.3, 0.3].map(|seconds| {
        let (mut copy, mut pose) = (player, vec![Transform::IDENTITY; 99]);
        copy.advance(seconds, None).unwrap();
        copy.pose(PoseFlags::SMOOTH, &mut pose);
        pose
    });
    assert_eq!(still.len(), pack.setup(HOB).unwrap().parts().len());
    assert!(still != moved && moved == copied);
}

#[test]
fn garments_add_up() {
    let pack = sample();
    let (once, mut twice) = (coat(&pack), coat(&pack));
    let garment = Garment { clothing_id: COAT, template_key: 1, shades: &[0.9] };
    assert!(!twice.wear(&pack, FIRE, &garment).unwrap());
    assert_eq!(
        failure(twice.wear(&pack, HOB, &Garment { shades: &[0.0; 5], ..garment })),
        ErrorKind::BAD_ARGUMENT
    );
    assert_eq!(twice, once);
    twice.wear(&pack, HOB, &garment).unwrap();
    assert_eq!((twice.part_swaps, twice.ranges), (once.part_swaps.repeat(2), once.ranges.repeat(2)));
}

#[test]
fn dressing_dyes_and_passes_a_panic_on() {
    let (pack, mut decoder) = (sample(), Decoder::new().unwrap());
    let outfit = coat(&pack);
    let dressing = outfit.dress(&pack, HOB, |dyed| {
        let mut read = |options| decoder.read_to_vec(&pack, dyed.texture_id, &options).unwrap();
        assert!(read(dyed.options) != read(ReadOptions::default()));
        7
    });
    let dressing = dressing.unwrap();
    assert_eq!(dressing.appearance(&[]).part_swaps, outfit.part_swaps);
    let handles: Vec<u32> = dressing.appearance(&[]).texture_swaps.iter().map(|swap| swap.handle).collect();
    assert!(handles.len() >= 3 && handles.iter().all(|&handle| handle == 7));

    let mut calls = 0;
    let dress = || {
        outfit.dress(&pack, HOB, |_| {
            calls += 1;
            panic!("no dye")
        })
    };
    assert_eq!((panic_of(dress), calls), ("no dye", 1));
}

#[test]
fn a_fire_fires_hooks_and_bears_particles() {
    let pack = sample();
    let mut effects = vec![Effects::new(&pack, FIRE, &Default::default()).unwrap()].remove(0);
    let (mut fired, mut particles) = (HookList::with_capacity(1), ParticleList::default());
    for _ in 0..30 {
        effects.update(1.0 / 30.0, &Transform::IDENTITY, &[], Some(&mut fired)).unwrap();
    }
    let hook = fired.iter().next().unwrap().hook;
    assert_eq!(hook.hook_type(), HookType::START_EMITTER);
    assert!(pack.emitter(hook.id()).is_ok() && hook.offset().rotation.w != 0.0 && fired.dropped_count() > 0);
    assert!(effects.look().flags.contains(LookFlags::BUSY));

    effects.add_particles(&mut particles).unwrap();
    let first: Vec<u32> = particles.iter().map(|particle| particle.id).collect();
    effects.add_particles(&mut particles).unwrap();
    assert!(!first.is_empty() && particles.iter().map(|particle| particle.id).eq(first.repeat(2)));
}

#[test]
fn effects_refuse_a_short_pose() {
    let pack = sample();
    let mut effects = Effects::new(&pack, HOB, &Default::default()).unwrap();
    let mut update =
        |parts| effects.update(0.1, &Transform::IDENTITY, &vec![Transform::IDENTITY; parts], None);
    assert_eq!(failure(update(5)), ErrorKind::BAD_ARGUMENT);
    assert_eq!((update(0), update(6)), (Ok(()), Ok(())));
}

#[test]
fn a_single_emitter_bears_particles_until_it_is_stopped() {
    let pack = sample();
    let (id, parent) = (pack.id_at(Kind::EMITTER, 0).unwrap(), Transform::at(Vector::new(100.0, 0.0, 0.0)));
    let mut emitter = RunningEmitter::new(&pack, id, Vector::default(), &parent, 1).unwrap();
    (0..30).for_each(|_| emitter.update(1.0 / 30.0, &parent));
    assert!(emitter.particles().len() > 0);
    assert!(emitter.particles().all(|each| pack.mesh(each.id).is_ok() && each.transform.rows[0][3] > 90.0));
    emitter.stop();
    assert!(!emitter.has_ended());
    (0..60).for_each(|_| emitter.update(1.0, &parent));
    assert!(emitter.has_ended());
}
