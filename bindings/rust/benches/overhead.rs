//! Times the same loops through this crate and in C (bindings/overhead.c), by turns, on one library.
//! Usage: cargo bench -- PACK CELL_ID X Y Z, where the last four place the eye.

use acpack::*;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::{env, time::Instant};

type Outcome<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const CREATURES: usize = 100;
const MOST_PARTS: u32 = 256;
const LOOKUPS: u32 = 20_000;
const TEXTURES: u32 = 16;
const FRAMES: u32 = 10;
const ROUNDS: u32 = 1000;

struct Bench<'pack> {
    pack: &'pack Pack,
    world: World<'pack>,
    decoder: Decoder,
    view: View,
    setup_id: u32,
    mesh_ids: Vec<u32>,
    players: Vec<Player<'pack>>,
    poses: Vec<Vec<Transform>>,
    texels: Vec<u8>,
    list: DrawList,
}

fn lookups(now: &mut Bench) -> Result<usize> {
    let mut sum = 0;
    for &id in &now.mesh_ids {
        let mesh = now.pack.mesh(id)?;
        sum += mesh.draws().len() + mesh.geometry().vertices().len();
    }
    Ok(sum)
}

fn textures(now: &mut Bench) -> Result<usize> {
    let mut sum = 0;
    for index in 0..TEXTURES {
        now.decoder.read(
            now.pack,
            now.pack.id_at(Kind::TEXTURE, index)?,
            &Default::default(),
            &mut now.texels,
        )?;
        sum += usize::from(now.texels[0]);
    }
    Ok(sum)
}

fn motion(now: &mut Bench) -> Result<usize> {
    let mut sum = 0;
    for _ in 0..FRAMES {
        for (player, pose) in now.players.iter_mut().zip(&mut now.poses) {
            player.advance(1.0 / 60.0, None)?;
            player.pose(PoseFlags::SMOOTH, pose);
            sum += player.frame() as usize;
        }
    }
    Ok(sum)
}

fn draw_list(now: &mut Bench) -> Result<usize> {
    let landblock = Instance::new(InstanceKind::LANDBLOCK, now.view.cell_id | 0xFFFF);
    now.list.build(now.pack, [landblock], Default::default())?;
    Ok(now.list.commands().len())
}

fn build_frames(now: &mut Bench, actor_count: usize) -> Result<usize> {
    let mut sum = 0;
    for _ in 0..FRAMES {
        let model =
            Instance::model(now.setup_id, Transform::at(Vector { x: now.view.eye.x - 5.0, ..now.view.eye }));
        let actors = now.poses[..actor_count].iter().map(|pose| {
            let appearance = Some(Appearance { pose, ..Default::default() });
            Actor::new(Instance { appearance, ..model }, now.view.cell_id)
        });
        sum += now.world.build_frame(&now.view, actors)?.instances().len();
        while let Some(Change { resource, event }) = now.world.next_change(ChangeFlags::NONE) {
            if !matches!(event, Event::Left(_)) {
                now.world.set_uploaded(resource, Some(Upload::default()))?;
            }
        }
    }
    Ok(sum)
}

fn start<'pack>(pack: &'pack Pack, place: &[String]) -> Outcome<Bench<'pack>> {
    let creatures =
        pack.ids(Kind::SETUP).flatten().flat_map(|id| Player::new(pack, id, 0).map(|player| (id, player)));
    let (setup_id, player) = { creatures }
        .find(|(_, player)| player.motion_table_id() != 0 && player.part_count() <= MOST_PARTS)
        .ok_or("the pack has no creature")?;
    let view = View {
        cell_id: u32::from_str_radix(place[0].trim_start_matches("0x"), 16)?,
        eye: Vector::new(place[1].parse()?, place[2].parse()?, place[3].parse()?),
        forward: Vector::new(-1.0, 0.5, 0.0),
        field_of_view: 60.0,
        aspect: 2.0,
        ..View::default()
    };
    Ok(Bench {
        pack,
        world: World::new(pack, &WorldOptions { radius: 2, ..Default::default() })?,
        decoder: Decoder::new()?,
        view,
        setup_id,
        mesh_ids: (0..LOOKUPS)
            .map(|index| pack.id_at(Kind::MESH, index % pack.count(Kind::MESH)))
            .collect::<Result<_>>()?,
        players: vec![player; CREATURES],
        poses: vec![Vec::new(); CREATURES],
        texels: vec![0; 1 << 24],
        list: DrawList::default(),
    })
}

fn start_c(arguments: &[String]) -> Outcome<Child> {
    let program = concat!(env!("CARGO_TARGET_TMPDIR"), "/overhead-c");
    let mut compiler = Command::new("cc");
    compiler.current_dir(env!("CARGO_MANIFEST_DIR")).args(["-O3", "-o", program, "../overhead.c"]);
    compiler.args([
        "-I../../format/include",
        "-I../../loader/include",
        concat!(env!("OUT_DIR"), "/libacpack.a"),
    ]);
    if !compiler.args(["-lzstd", "-lxxhash", "-lm"]).status()?.success() {
        return Err("overhead.c did not compile".into());
    }
    Ok(Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?)
}

fn main() -> Outcome<()> {
    let arguments: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if arguments.len() != 5 {
        return Err("usage: cargo bench -- PACK CELL_ID X Y Z".into());
    }
    let pack = Pack::open(&arguments[0])?;
    let (mut bench, mut c) = (start(&pack, &arguments[1..])?, start_c(&arguments)?);
    let (mut to_c, from_c) = c.stdin.take().zip(c.stdout.take()).ok_or("no pipes")?;
    let mut answers = BufReader::new(from_c).lines();

    type Loop = fn(&mut Bench) -> Result<usize>;
    let loops: [(&str, Loop); 6] = [
        ("lookups", lookups),
        ("textures", textures),
        ("motion", motion),
        ("draw list", draw_list),
        ("frames", |now| build_frames(now, 0)),
        ("frames with actors", |now| build_frames(now, CREATURES)),
    ];
    println!("{:20} {:>10} {:>10} {:>7}", "best of the rounds", "C, us", "Rust, us", "ratio");
    for (name, run) in loops {
        let (mut best_c, mut best_rust) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            let begin = Instant::now();
            let sum = run(&mut bench)?;
            best_rust = best_rust.min(begin.elapsed().as_secs_f64() * 1e6);

            to_c.write_all(format!("{name}\n").as_bytes())?;
            let answer = answers.next().ok_or("the C program ended")??;
            let (nanoseconds, c_sum) = answer.split_once(' ').ok_or("the C program gave no checksum")?;
            assert_eq!(c_sum, sum.to_string(), "the two loops for {name} did different work");
            best_c = best_c.min(nanoseconds.parse::<f64>()? / 1e3);
        }
        println!("{name:20} {best_c:10.1} {best_rust:10.1} {:7.3}", best_rust / best_c);
    }
    drop(to_c);
    c.wait()?;
    Ok(())
}
