//! Streams the sample world's village, and builds a second of frames in which a dressed hob waves.
//! Usage: first_frame SAMPLE_PACK

use acpack::*;
use std::{collections::HashMap, env, process::ExitCode};

const VILLAGE: u32 = 0xA9B4_FFFF;
const HOB: u32 = 0x0200_0005;
const COAT: u32 = 0x1000_0001;
const WAVE: u32 = 0x1300_0087;
const STEP: f64 = 1.0 / 30.0;

/// Stands in for a renderer, which would copy each of these to the GPU.
#[derive(Default)]
struct Gpu {
    bytes: usize,
    texture_count: u32,
}

impl Gpu {
    fn add_texture(&mut self, texels: &[u8]) -> Upload {
        self.bytes += texels.len();
        self.texture_count += 1;
        Upload { binding: self.texture_count, ..Upload::default() }
    }

    fn add_buffer(&mut self, bytes: &[u8]) -> Upload {
        self.bytes += bytes.len();
        Upload::default()
    }

    fn stream(&mut self, pack: &Pack, decoder: &mut Decoder, world: &mut World) -> Result<()> {
        while let Some(Change { resource, event }) = world.next_change(ChangeFlags::NONE) {
            let upload = match event {
                Event::Texture(texture, flags) => {
                    self.add_texture(&decoder.read_to_vec(pack, texture.id, &flags.into())?)
                }
                Event::Ground(patch, _index) => self.add_buffer(as_bytes(std::slice::from_ref(patch))),
                // With WHOLE_POOLS, no geometry arrives.
                Event::Geometry(_) | Event::Left(_) => continue,
            };
            world.set_uploaded(resource, Some(upload))?;
        }
        Ok(())
    }
}

fn run(path: &str) -> Result<()> {
    let pack = Pack::open(path)?;
    let options = WorldOptions { flags: WorldFlags::WHOLE_POOLS, radius: 1, ..Default::default() };
    let (mut world, mut decoder, mut gpu) = (World::new(&pack, &options)?, Decoder::new()?, Gpu::default());
    gpu.add_buffer(as_bytes(pack.vertices()?));
    gpu.add_buffer(as_bytes(pack.indices()?));

    // Each dyed texture gets a handle, from 1 up, however many creatures wear it.
    let (mut outfit, mut handles, mut dyed_texels) = (Outfit::default(), HashMap::new(), Vec::new());
    outfit.wear(&pack, HOB, &Garment { clothing_id: COAT, template_key: 1, shades: &[0.5] })?;
    let dressing = outfit.dress(&pack, HOB, |dyed| {
        *handles.entry(dyed.key).or_insert_with(|| {
            dyed_texels.push(decoder.read_to_vec(&pack, dyed.texture_id, &dyed.options));
            dyed_texels.len() as u32
        })
    })?;
    for (handle, texels) in (1..).zip(dyed_texels) {
        world.set_handle_uploaded(handle, Some(gpu.add_texture(&texels?)))?;
    }

    let ground = pack.region()?.ground_height(&pack.landblock(VILLAGE)?, 84.0, 96.0)?;
    let mut transform = Transform::at(Vector::new(84.0, 96.0, ground));
    let (mut player, mut pose) = (Player::new(&pack, HOB, 0)?, Vec::new());
    player.play(WAVE, 1.0)?;

    let mut view = View {
        cell_id: VILLAGE,
        eye: Vector::new(84.0, 90.0, ground + 2.0),
        forward: Vector::new(0.0, 1.0, -0.1),
        field_of_view: 60.0,
        aspect: 16.0 / 9.0,
        sky_time: SkyTime { day_group: 0, time: 0.5 },
        ..View::default()
    };
    for number in 0..=30 {
        view.seconds += STEP;
        transform = transform * player.advance(STEP, None)?;
        player.pose(PoseFlags::SMOOTH, &mut pose);
        let hob = Instance {
            appearance: Some(dressing.appearance(&pose)),
            user_data: 1,
            ..Instance::model(HOB, transform)
        };

        // A frame leaves out what is not uploaded, so the first one in a place is built twice.
        if world.build_frame(&view, [Actor::new(hob, VILLAGE)])?.missing_count() > 0 {
            gpu.stream(&pack, &mut decoder, &mut world)?;
            world.build_frame(&view, [Actor::new(hob, VILLAGE)])?;
        }
        let frame = world.frame();
        if number % 15 == 0 {
            let calls: usize = frame.passes().iter().map(|pass| frame.runs_of(pass).len()).sum();
            let hob_draws = frame.instances().iter().filter(|draw| draw.user_data == 1).count();
            let (draws, missing) = (frame.instances().len(), frame.missing_count());
            println!(
                "frame {number}: {draws} draws in {calls} calls, {hob_draws} for the hob, {missing} missing"
            );
        }
    }
    println!("uploaded {} textures, and {} KiB in all", gpu.texture_count, gpu.bytes / 1024);
    Ok(())
}

fn main() -> ExitCode {
    match env::args().nth(1).map(|path| run(&path)) {
        Some(Ok(())) => return ExitCode::SUCCESS,
        Some(Err(error)) => eprintln!("{error}"),
        None => eprintln!("usage: first_frame SAMPLE_PACK"),
    }
    ExitCode::FAILURE
}
