use super::exit::Status;
use super::options::*;
use crate::search::*;
use clap::Args;
use std::path::PathBuf;
use std::time::Instant;
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    variant: VariantArgs,
    #[arg(long)]
    minutes: f32,
    #[command(flatten)]
    threads: ThreadArgs,
}
pub(super) fn run(a: &Arguments) -> anyhow::Result<Status> {
    a.threads.install()?;
    let rules = a.variant.load()?;
    let mut t = Trainer::new(&Brain::load(&rules)?, 0);
    let b = Instant::now();
    loop {
        let p = b.elapsed().as_secs_f32() / 60.0 / a.minutes;
        if p >= 1.0 {
            break;
        }
        t.round(u64::MAX, p, None, &Default::default());
    }
    let path: PathBuf = user_weights_path(&rules).unwrap();
    std::fs::create_dir_all(path.parent().unwrap())?;
    t.brain().save(&path)?;
    println!("{} games {:?}", t.games(), path);
    Ok(Status::Fine)
}
