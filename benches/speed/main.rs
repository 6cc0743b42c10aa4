//! Times random play by the real program against code written for one game, side by side on this machine.
//!
//! `cargo bench` runs it all; `cargo bench -- NAME...` times only those games.

mod awangdu;
mod dice;
mod folders;
mod tugea;
mod ur;

use dice::Dice;
use std::{collections::BTreeMap, env, hint::black_box, process::Command, time::Instant};

const ROUNDS: usize = 5;
/// About how long each timing runs, in seconds.
const SPAN: f64 = 0.3;

/// Plays one game, and returns its number of throws.
type Baseline = fn(&mut Dice) -> u64;
const BASELINES: [(&str, Baseline); 3] =
    [("tugea", tugea::play), ("awangdu", awangdu::play), ("ur", ur::play)];

/// Runs the program, and returns its JSON and the seconds that it took.
fn astragal(args: &[&str]) -> (serde_json::Value, f64) {
    let clock = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_astragal"))
        .args(args)
        .arg("--json")
        .output()
        .expect("the program runs");
    let seconds = clock.elapsed().as_secs_f64();
    (serde_json::from_slice(&output.stdout).expect("the program prints JSON"), seconds)
}

fn simulate(game: &str, games: u64, threads: &str) -> (serde_json::Value, f64) {
    astragal(&["simulate", game, "--games", &games.to_string(), "--threads", threads])
}

fn least(mut time: impl FnMut() -> f64) -> f64 {
    (0..ROUNDS).map(|_| time()).fold(f64::MAX, f64::min)
}

/// Something that is timed once a round. Rounds take in everything, so that a busy spell spoils no figure alone.
struct Timing {
    /// The least nanoseconds a throw so far.
    time: f64,
    games: u64,
    throws_a_game: f64,
}

impl Timing {
    /// `run` plays some games, and returns their mean length and the seconds that they took.
    fn new(run: impl Fn(u64) -> (f64, f64)) -> Timing {
        let (games, (throws_a_game, _)) = (0..)
            .map(|doublings| (20 << doublings, run(20 << doublings)))
            .find(|(_, (_, seconds))| *seconds > SPAN)
            .expect("enough games take long enough");
        Timing { time: f64::MAX, games, throws_a_game }
    }

    fn again(&mut self, run: impl Fn(u64) -> (f64, f64)) {
        let (throws, seconds) = run(self.games);
        self.time = self.time.min(seconds * 1e9 / (self.games as f64 * throws));
    }
}

/// Starting the program and loading the game take `loading` seconds, which are left out.
fn run_program(game: &str, games: u64, loading: f64) -> (f64, f64) {
    let (result, seconds) = simulate(game, games, "1");
    (result["throws"]["mean"].as_f64().expect("some games end"), seconds - loading)
}

fn time_to_load(game: &str) -> f64 {
    least(|| astragal(&["simulate", game, "--games", "1", "--max-throws", "1", "--threads", "1"]).1)
}

fn run_baseline(play: Baseline, games: u64) -> (f64, f64) {
    let (mut dice, clock) = (Dice::default(), Instant::now());
    let throws: u64 = (0..games).map(|_| black_box(play(&mut dice))).sum();
    (throws as f64 / games as f64, clock.elapsed().as_secs_f64())
}

/// OpenSpiel's games of backgammon a second, if Python has it.
fn open_spiel() -> Option<f64> {
    let output = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/peer.py"))
        .output()
        .ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

fn main() {
    let named: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let is_wanted = |name: &&str| {
        named.is_empty() || *name == "backgammon" || named.iter().any(|it| it == name)
    };
    let mut baselines =
        BASELINES.map(|(name, play)| (name, play, Timing::new(|games| run_baseline(play, games))));
    let loading: BTreeMap<&str, f64> = astragal::Game::bundled_names()
        .filter(is_wanted)
        .map(|it| (it, time_to_load(it)))
        .collect();
    let mut programs: BTreeMap<&str, Timing> = loading
        .iter()
        .map(|(&game, &loading)| (game, Timing::new(|games| run_program(game, games, loading))))
        .collect();
    for _ in 0..ROUNDS {
        for (_, play, timing) in &mut baselines {
            timing.again(|games| run_baseline(*play, games));
        }
        for (game, timing) in &mut programs {
            timing.again(|games| run_program(game, games, loading[game]));
        }
    }
    let [tugea, _, ur] = baselines.each_ref().map(|baseline| &baseline.2);
    let backgammon = &programs["backgammon"];

    println!(
        "{:32}{:>12}{:>14}{:>16}{:>14}",
        "game", "ns a throw", "x baseline", "x Ur baseline", "x backgammon"
    );
    for (game, Timing { time, throws_a_game, .. }) in &programs {
        let own =
            baselines.iter().find(|it| it.0 == *game).map_or(String::new(), |(.., baseline)| {
                let is_same_game = (throws_a_game / baseline.throws_a_game - 1.0).abs() < 0.02;
                assert!(is_same_game, "the baseline plays another game than {game}");
                format!("{:.1} of {:.1}", time / baseline.time, baseline.time)
            });
        println!(
            "{game:32}{time:12.1}{own:>14}{:16.1}{:14.2}",
            time / ur.time,
            time / backgammon.time
        );
    }
    if !named.is_empty() {
        return;
    }
    let (slowest, time) =
        loading.iter().max_by(|a, b| a.1.total_cmp(b.1)).expect("there are games");
    println!(
        "loading: {:.3} s for tugea, and at most {time:.3} s, for {slowest}",
        loading["tugea"]
    );
    let games_a_second = 1e9 / (backgammon.time * backgammon.throws_a_game);
    match open_spiel() {
        Some(peer) => println!(
            "backgammon: {games_a_second:.0} games a second, {:.1} x OpenSpiel's {peer:.0}",
            games_a_second / peer
        ),
        None => println!(
            "backgammon: {games_a_second:.0} games a second; `pip install open-spiel` to compare"
        ),
    }
    let [one, two] = ["1", "2"].map(|threads| least(|| simulate("ur", 200_000, threads).1));
    println!("two threads: {:.2} x one", one / two);
    let million = tugea.time * tugea.throws_a_game / 1000.0;
    for game in ["tugea", "awangdu", "backgammon"] {
        let time = least(|| astragal(&["check", game]).1);
        println!(
            "check {game}: {time:.2} s, {:.2} x the baseline's 10 million games of Tugea",
            time / (10.0 * million)
        );
        // A new reader has answered nothing, and all the questions are found before the first is put.
        let time = least(|| astragal(&["review", game, "--reader", "new"]).1);
        println!(
            "review {game}: {time:.2} s, {:.2} x the baseline's 20 million games of Tugea",
            time / (20.0 * million)
        );
    }
    for call in [&["similar", "tugea"][..], &["suggest", "tugea"], &["list"], &["odds", "tugea"]] {
        let time = least(|| astragal(call).1);
        println!(
            "{}: {time:.3} s, {:.3} x the baseline's 10 million games of Tugea",
            call.join(" "),
            time / (10.0 * million)
        );
    }
    let [few, many] = [20, 80].map(|games| folders::time_to_check(games, ROUNDS));
    println!("check 80 games with a book each: {many:.2} s, {:.2} x 20 games", many / few);
    for pieces in ["pieces=4", "pieces=5"] {
        let how = ["--play", "best", "--precision", "1e-9", "--threads", "2"];
        let time = astragal(&[&["solve", "ur", "--reading", pieces][..], &how].concat()).1;
        println!(
            "solve ur, {pieces}: {time:.1} s, {:.1} x the baseline's million games of Ur",
            time / (ur.time * ur.throws_a_game / 1000.0)
        );
    }
}
