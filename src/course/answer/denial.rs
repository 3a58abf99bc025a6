//! The wordings of "no path".

use std::sync::LazyLock;

use regex::Regex;

use super::text::pattern;

/// How surely some words say that the maze has no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Denial {
    None,
    /// They may as well be about one dead end, so they count only where nothing else is claimed.
    Hinted,
    Stated,
}

static STATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i-u:\b(?:no|zero)[ _-]?(?:[a-z]+ ){0,2}(?:paths?|routes?|ways?|solutions?|exits?|escape|answers?)\b",
        r"|(?:\b|path|_)(?:not|never)[ _-]?(?:be |been )?(?:found|possible|reach|solvable|solved|exist|connected)",
        r"|\b(?:un(?:reachable|solvable)|impossible|infeasible|insoluble|trapped)\b",
        r"|(?:n'?t|\bnot|cannot|\bunable to|\bfailed to) (?:be |possibly )?",
        r"(?:find|found|reach|solve|escape|exist|exit|get (?:out|to|through)|have (?:a|any) |(?:a|any) (?:path|route|way|sol))",
        r"|\b0 (?:paths|routes|ways|solutions)(?: found)?[ .!]*$",
        // One word, alone or after a label that asks about the path.
        r"|(?:^|(?:path|route|sol|found|exist|reach|result|answer|length|distance|steps)[a-z ]{0,20}[:=])[ *!=>-]*",
        r"(?:no|none|null|nil|false|fail|failed|failure|inf|infinity|n/a|\[ *\]|-1 -1)[ .!*=-]*$",
        r"|\bno (?:hay|existe|tiene) |\bsin (?:soluci|salida|camino)|\bkeine?n? (?:weg|pfad|l)",
        r"|\b(?:pas de|aucune?) (?:chemin|sol)|\bsem (?:solu|caminho|sa)|\bnessun)",
        r"|无解|無解|[没沒无無]有?.{0,8}(?:路|解|出口)|走不[通出到]|[找到]不[到了]|[未没沒]能?找到|不存在|[无無]法",
        r"|(?:^|[共有到]) ?0 ?[条條种種](?:路|通路|走法)|不可[达達解]|不能[到走]|不通|失败|(?i:нет пути|пути нет|не найден)|ありません|없",
    ))
});

static HINTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u:\b(?:is blocked|walled (?:in|off)|stuck|you (?:lose|lost)|game over)\b)|死路"));

/// The search's own remarks, and the end of a listing.
static IN_PASSING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i-u:\bno (?:more|other|further|shorter|longer) |\b(?:left|remain[a-z]*|backtrack[a-z]*|going back|dead end)\b)",
        r"|其[他它]|更多|回溯|回退",
    ))
});

/// A legend, a tally, or trouble with the input or a command.
static OTHER_MATTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i-u:\b(?:no of|if|means|when|unless|errno|command|sh:)|exception|[a-z]error:|\? *yes|traceback|reachable (?:cells|nodes)",
        r"|\b(?:invalid|bad|illegal) (?:input|size|format)|\bstart (?:[a-z]+ ){0,2}not found",
        r"|\bcells? (?:is|are) |file ?(?:[a-z0-9._']+ ){0,2}(?:not|doesn)|(?:find|open|read|such) (?:[a-z]+ ){0,2}file)",
        r"|如果|表示|文件|输入有误|输入错误|格式错误|找不到起点",
    ))
});

impl Denial {
    pub(super) fn in_line(line: &str) -> Self {
        // Most lines of a long answer have no words at all.
        if !line.bytes().any(|byte| byte >= b'A') && !line.contains("-1 -1") {
            return Self::None;
        }
        let is_stated = STATED.is_match(line);
        match is_stated || HINTED.is_match(line) {
            true if OTHER_MATTER.is_match(line) => Self::None,
            true if is_stated && !IN_PASSING.is_match(line) => Self::Stated,
            true => Self::Hinted,
            false => Self::None,
        }
    }
}
