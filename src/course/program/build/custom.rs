//! The assignment's own build and run commands, for any other language.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::course::program::language::{self, Plan, Toolchain};
use crate::course::program::settings::Commands;
use crate::course::program::source::{Language, Source};
use crate::read::files::glob::Glob;

impl Commands {
    fn lines(&self) -> impl Iterator<Item = &String> {
        self.build.iter().chain([&self.run])
    }

    /// Every word of the commands that names an installed tool.
    pub(crate) fn toolchain(&self) -> Toolchain {
        let mut tools = Toolchain::default();
        let is_separator = |c: char| c.is_whitespace() || ";&|()'\"".contains(c);
        for word in self
            .lines()
            .flat_map(|line| line.split(is_separator))
            .filter(|word| !word.is_empty())
        {
            if let Some(Ok(known)) = Language::of_tool(word).map(Language::toolchain) {
                tools.tools.splice(..0, known.tools);
                tools.readable.extend(known.readable);
                tools.packages.extend(known.packages);
                tools.variables.extend(known.variables);
            } else if let Some(tool) = language::on_path(&[word]).into_iter().next() {
                add_version_manager(&tool, &mut tools);
                tools.add(tool);
            }
        }
        tools
    }

    /// `None` where `main` names the files that these commands are for, and there is none.
    pub(crate) fn plan(
        &self,
        files: &[Source],
        main: Option<&Glob>,
    ) -> Option<Result<Plan, String>> {
        let mains: Vec<_> = files
            .iter()
            .filter(|file| main.is_some_and(|glob| glob.matches(&file.name)))
            .collect();
        let main_name = match mains[..] {
            [] if main.is_some() => return None,
            [file] => file.argument(),
            _ if self.lines().any(|line| line.contains("{main}")) => {
                let names: Vec<_> = mains
                    .iter()
                    .take(6)
                    .map(|file| file.name.as_str())
                    .collect();
                return Some(Err(format!(
                    "several files could be the main program ({})",
                    names.join(", ")
                )));
            }
            _ => String::new(),
        };
        Some(Ok(Plan {
            files: files.to_vec(),
            builds: self.build.iter().map(|line| shell(line, "")).collect(),
            // The maze's file name, where it is passed, becomes the shell's own argument.
            run: shell(&self.run, if cfg!(windows) { "" } else { r#" "$@""# }),
            variables: vec![("MAZEKIT_MAIN", main_name.into())],
            runs_in_a_copy: true,
            ..Plan::default()
        }))
    }
}

/// The file's name goes by way of a variable, so the shell never reads it as code.
fn shell(line: &str, tail: &str) -> Vec<OsString> {
    let line = line.trim();
    if cfg!(windows) {
        return [
            "cmd",
            "/V:ON",
            "/C",
            &line.replace("{main}", "!MAZEKIT_MAIN!"),
        ]
        .map(Into::into)
        .into();
    }
    let line = ["\"{main}\"", "'{main}'", "{main}"]
        .iter()
        .fold(line.to_owned(), |line, written| {
            line.replace(written, "\"$MAZEKIT_MAIN\"")
        });
    // After a compound command, or one that places the arguments itself, nothing can be added.
    let is_closed = line.contains("$1")
        || line.contains("$@")
        || line.ends_with([')', '}', ';'])
        || [" fi", " done", " esac"]
            .iter()
            .any(|word| line.ends_with(word));
    [
        "/bin/sh",
        "-c",
        &format!("{line}{}", if is_closed { "" } else { tail }),
        "sh",
    ]
    .map(Into::into)
    .into()
}

/// rbenv and its kin keep the real tools beside their `shims`, and rustup in a home of its own.
fn add_version_manager(tool: &Path, tools: &mut Toolchain) {
    if let Some(manager) = tool
        .parent()
        .filter(|folder| folder.ends_with("shims"))
        .and_then(Path::parent)
    {
        tools.readable.push(manager.to_owned());
    }
    let is_rust = tool
        .file_stem()
        .is_some_and(|name| name == "rustc" || name == "cargo");
    if let Some((sysroot, _)) = is_rust
        .then(|| language::ask(&tool.with_file_name("rustc"), &["--print", "sysroot"]))
        .flatten()
    {
        tools.add(
            PathBuf::from(sysroot.trim())
                .join("bin")
                .join(format!("rustc{}", env::consts::EXE_SUFFIX)),
        );
    }
}
