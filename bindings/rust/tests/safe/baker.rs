use crate::*;
use acpack::{baker::*, dats::Dats, Dat, Decoder, ErrorKind, Kind, ReadFlags};
use std::ops::ControlFlow;

#[test]
fn an_update_bakes_once() {
    let (path, dats) = (scratch("updated.acpack"), scratch("dats"));
    assert_eq!(failure(Update::new(&path, None).run(&mut ())), ErrorKind::NEEDS_DATS);
    let update = Update::new(&path, Some(&dats));
    let mut plan = update.plan(&mut ()).unwrap();
    assert!(plan.action() == Action::BAKE && plan.needs_dats() && !plan.reason().is_empty());

    let mut phases = Vec::new();
    let mut follow = |progress: &Progress| {
        phases.push(progress.phase.to_owned());
        ControlFlow::Continue(())
    };
    let report = update.apply(&mut plan, &mut follow).unwrap();
    assert!(phases.iter().any(|phase| !phase.is_empty()));
    assert_eq!(report.output_size, sample().info().bytes().len() as u64);
    assert!(fs::read(&path).unwrap() == sample().info().bytes());
    assert_eq!(update.run(&mut ()).unwrap().0.action(), Action::NONE);
    assert_eq!(art(&path).unwrap().declines_highres, 0);
    assert!(find_step(acpack::recipe() - 1).is_some() && find_step(acpack::recipe()).is_none());
}

#[test]
fn a_break_or_a_panic_cancels_a_bake() {
    let bake = Bake::new(scratch("dats"), scratch("cancelled.acpack"));
    assert_eq!(failure(bake.run(&mut |_: &Progress| ControlFlow::Break(()))), ErrorKind::CANCELLED);
    assert_eq!(panic_of(|| bake.run(&mut |_: &Progress| panic!("no window"))), "no window");
    assert!(!bake.output_path.exists());
}

#[test]
fn an_observer_hears_the_problems_that_the_pack_lists() {
    struct Listener(Vec<acpack::Problem>);
    impl Observer for Listener {
        fn problem(&mut self, problem: &acpack::Problem) {
            self.0.push(*problem);
        }
    }
    let (path, mut listener) = (scratch("oddities.acpack"), Listener(Vec::new()));
    Bake::new(checkout().join("tests/data/oddities"), &path).run(&mut listener).unwrap();
    assert_eq!(listener.0, Pack::open(path).unwrap().problems().unwrap());
    assert!(listener.0.iter().any(|problem| problem.to_string().ends_with(" has no material")));
}

#[test]
fn the_dats_give_records_and_images() {
    let (pack, mut dats) = (sample(), Dats::open(scratch("dats")).unwrap());
    assert!(dats.records(Dat::PORTAL).any(|record| record.id == COTTAGE));
    assert_eq!(dats.read(None, COTTAGE).unwrap().bytes[..4], COTTAGE.to_le_bytes());
    assert_eq!(failure(dats.read(Some(Dat::CELL), COTTAGE)), ErrorKind::NOT_FOUND);

    let textures = pack.ids(Kind::TEXTURE).map(|id| pack.texture(id.unwrap()).unwrap());
    let paletted = textures.into_iter().find(|texture| texture.palette_id != 0).unwrap();
    let texels =
        Decoder::new().unwrap().read_to_vec(&pack, paletted.id, &ReadFlags::AS_RGBA8.into()).unwrap();
    assert!(dats.read_image(None, paletted.id).unwrap().pixels == texels);
}

#[test]
fn a_scan_counts_what_the_pack_has() {
    let (report, meshes) = (scan(scratch("dats"), 1, &mut ()).unwrap(), sample().count(Kind::MESH));
    assert_eq!(report.damaged_count, 0);
    assert!(report
        .totals
        .iter()
        .any(|total| total.name.contains("GfxObj") && total.found == u64::from(meshes)));
}
