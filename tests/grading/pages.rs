//! The class page and the students' pages.

use super::class::zipped;
use crate::browser::evaluate;
use crate::support::Scratch;

const TRICKY: &str = "<img src=x onerror=alert(1)>&";

/// Three students on the hall, the ring and a hidden maze that is the smallest.
fn graded_class() -> Scratch {
    let class = Scratch::class();
    class.write("mazes/secret-name.txt", "S.\n#E").write(
        "assignment.toml",
        "task = 'shortest'\nhidden = 'secret-*'\ntitle = '<b>Lab'",
    );
    let students = [
        ("ann", ["RRR", "RRDD", "RD"]),
        ("bob", ["RRRRL", "RDRD", "DR"]),
        (TRICKY, ["RRR", "RRDD\nDRDR", "RD"]),
    ];
    let files = students.map(|(student, answers)| {
        let names = ["hall", "ring", "secret-name"].map(|maze| format!("{student}/{maze}.txt"));
        names.into_iter().zip(answers).collect::<Vec<_>>()
    });
    let files: Vec<_> = files
        .iter()
        .flatten()
        .map(|(name, answer)| (name.as_str(), answer.as_bytes()))
        .collect();
    class
        .write("in.zip", zipped(&files))
        .run("grade in.zip")
        .exits(1);
    class
}

#[test]
fn a_students_page_shows_no_classmate_and_no_hidden_maze() {
    let page = graded_class().read("grades/feedback/bob.html");
    assert!(!page.contains(">ann") && !page.contains("onerror") && !page.contains("href=\"f"));
    assert!(page.contains("Hidden maze 1") && !page.contains("secret") && !page.contains("(1,0)"));
    assert_eq!(page.matches("aria-label=\"A maze of").count(), 1);
    assert!(
        page.contains("A maze of 2 by 4 cells"),
        "the hall is the smallest failed maze that is not hidden"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_students_page_marks_the_bad_step_in_a_browser() {
    let class = Scratch::class();
    class
        .hand_in("bob", ["RRR", "RDRD"])
        .run("grade in")
        .exits(0);
    let script = "const centre = (selector) => {
            const box = document.querySelector(selector).getBoundingClientRect();
            return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)].join();
        };
        const text = (selector) => document.querySelector(selector).innerText;
        return [text('#score'), text('figcaption'), centre('svg .fault') === centre('svg')].join('|');";
    // The wall that the route enters is the middle cell.
    let expected = "1 of 2|ring.txt\nStep 2, from (0,1) to (1,1), goes into a wall.|true";
    assert_eq!(
        evaluate(&class.read("grades/feedback/bob.html"), script),
        expected
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_class_page_puts_reviews_first_and_sorts_in_a_browser() {
    let class = graded_class();
    let script = "const texts = (selector) => [...document.querySelectorAll(selector)].map((it) => it.innerText).join();
        document.querySelectorAll('#class th')[1].click();
        const links = [...document.querySelectorAll('a')].map((link) => link.getAttribute('href'));
        return [texts('h1'), document.querySelector('h2').innerText, texts('#review .name a'), texts('#class tbody td:nth-child(2)'),
            texts('.solved'), document.images.length, links].join('|');";
    let shown = evaluate(&class.read("grades/index.html"), script);
    let (facts, links) = shown.rsplit_once('|').unwrap();
    assert_eq!(
        facts,
        format!("<b>Lab|To review: 1|{TRICKY}|0,3,review|2,1,2|0")
    );
    assert_eq!(
        links
            .split(',')
            .filter(|link| class.path("grades").join(link).is_file())
            .count(),
        5
    );
}
