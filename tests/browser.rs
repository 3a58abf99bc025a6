//! Pages in headless Chromium.
//!
//! Tests that use this are `#[ignore = "needs Chromium"]` and have `in_a_browser` in their names;
//! `tests/run` installs Chromium and runs them.

use std::process::Command;

use crate::support::Scratch;

/// Loads a page, asserts that it logs no error, and returns what the body of a JavaScript function returns in it.
pub(crate) fn evaluate(page: &str, script: &str) -> String {
    let scratch = Scratch::new();
    let probe = format!(
        "<script>addEventListener('load', () => {{
            const result = String((() => {{ {script} }})());
            document.documentElement.dataset.result = result.split('').map((unit) => unit.charCodeAt(0)).join(' ');
        }});</script>"
    );
    scratch.write("page.html", format!("{page}{probe}"));
    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args([
        "--disable-component-update",
        "--disable-sync",
        "--enable-logging=stderr",
        "--dump-dom",
    ]);
    #[cfg(unix)]
    chromium.args(
        rustix::process::geteuid()
            .is_root()
            .then_some("--no-sandbox"),
    );
    chromium.arg(format!(
        "--user-data-dir={}",
        scratch.path("profile").display()
    ));
    let output = chromium
        .arg(scratch.path("page.html"))
        .output()
        .expect("`chromium` is on PATH, or CHROMIUM names it");

    let (dom, log) = (
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    assert_eq!(log.lines().find(|line| line.contains(":CONSOLE")), None);
    let units = dom
        .split_once("data-result=\"")
        .and_then(|(_, rest)| rest.split_once('"'))
        .unwrap_or_else(|| panic!("no result: {log}"))
        .0;
    String::from_utf16_lossy(
        &units
            .split_whitespace()
            .map(|unit| unit.parse().unwrap())
            .collect::<Vec<u16>>(),
    )
}
