//! Arguments in, results out.

mod accuracy;
mod check;
mod diff;
mod eval;
mod export;
mod import;
mod interactive;
mod options;
mod output;
mod project;
mod retrieve;
mod sally;
#[cfg(feature = "ssh")]
mod serve;
mod solve;
mod train;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::files::{FileError, printable};

/// A terminal game, debugger and case editor for case-based agents.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "With no command, it plays:\n  precedent --seed 7 --scatter")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: interactive::Play,
}

#[derive(Subcommand)]
enum Command {
    Play(interactive::Play),
    Edit(interactive::Edit),
    Replay(interactive::Replay),
    Eval(eval::Eval),
    Train(train::Train),
    Retrieve(retrieve::Retrieve),
    Check(check::Check),
    Export(export::Export),
    Import(import::Import),
    Diff(diff::Diff),
    Sally(sally::Sally),
    Solve(solve::Solve),
    #[cfg(feature = "ssh")]
    Serve(serve::Serve),
    /// Prints shell completions
    #[command(
        after_help = "Example:\n  precedent completions bash > ~/.local/share/bash-completion/completions/precedent"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// A failure that has been reported already.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
struct Failed;

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(play) => play.run(),
        Command::Edit(edit) => edit.run(),
        Command::Replay(replay) => replay.run(),
        Command::Eval(eval) => eval.run(),
        Command::Train(train) => train.run(),
        Command::Retrieve(retrieve) => retrieve.run(),
        Command::Check(check) => check.run(),
        Command::Export(export) => export.run(),
        Command::Import(import) => import.run(),
        #[cfg(feature = "ssh")]
        Command::Serve(serve) => serve.run(),
        Command::Diff(diff) => diff.run(),
        Command::Sally(sally) => sally.run(),
        Command::Solve(solve) => solve.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "precedent", &mut script);
            output::Out::new().raw(&String::from_utf8_lossy(&script))
        }
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref::<FileError>() {
        Some(error) => output::report(error),
        None if error.is::<Failed>() => {}
        None => output::report(format_args!("error: {}", printable(&format!("{error:#}")))),
    }
    ExitCode::FAILURE
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
}
