//! Imports point down the layers of `docs/architecture.md`, and never round in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use petgraph::graphmap::DiGraphMap;
use regex::Regex;

use crate::docs::{ROOT, texts};

/// A module's or an item's path below the crate, such as `["course", "judge"]`.
type Name = Vec<String>;

/// The paths that a `use` tree stands for.
fn expand(tree: &str) -> Vec<String> {
    let Some(close) = tree.find('}') else {
        return vec![tree.to_owned()];
    };
    let open = tree[..close].rfind('{').unwrap();
    let item_start = tree[..open].rfind(['{', ',']).map_or(0, |at| at + 1);
    let prefix = &tree[item_start..open];
    let items = tree[open + 1..close]
        .split(',')
        .filter(|item| !item.is_empty());
    let items: Vec<_> = items.map(|item| format!("{prefix}{item}")).collect();
    match item_start {
        0 => items,
        _ => expand(&format!(
            "{}{}{}",
            &tree[..item_start],
            items.join(","),
            &tree[close + 1..]
        )),
    }
}

fn absolute(module: &Name, path: &str) -> Name {
    let mut name = module.clone();
    for part in path.split("::") {
        match part {
            "crate" => name.clear(),
            "super" => _ = name.pop(),
            "self" => {}
            _ => name.push(part.to_owned()),
        }
    }
    name
}

/// For each module, the modules that define what it imports, tests aside.
fn imports() -> BTreeMap<Name, BTreeSet<Name>> {
    let statement = Regex::new(r"(?m)^(pub(?:\([^)]*\))? )?use ([^;]*);").unwrap();
    let inline = Regex::new(r"(?m)^[^/\n]*[ (<&](crate::[\w:]*\w)[^;\n]*[({<]").unwrap();
    let ignored = Regex::new(r" as \w+|\s").unwrap();
    let (mut used, mut reexports) = (BTreeMap::<Name, Vec<Name>>::new(), BTreeMap::new());
    for (path, text) in texts("src", "rs") {
        let path = path
            .strip_prefix(Path::new(ROOT).join("src"))
            .unwrap()
            .with_extension("");
        let parts = path.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Name = parts
            .filter(|part| !["mod", "lib"].contains(&part.as_str()))
            .collect();
        let code = text.split("mod tests {").next().unwrap();
        let names = used.entry(module.clone()).or_default();
        for found in statement.captures_iter(code) {
            for name in expand(&ignored.replace_all(&found[2], ""))
                .iter()
                .map(|path| absolute(&module, path))
            {
                match found.get(1) {
                    Some(_) => {
                        _ = reexports.insert([&module[..], &name[name.len() - 1..]].concat(), name)
                    }
                    None => names.push(name),
                }
            }
        }
        let without_uses = statement.replace_all(code, "");
        names.extend(
            inline
                .captures_iter(&without_uses)
                .map(|found| absolute(&module, &found[1])),
        );
    }
    let defining_module = |name: &Name| {
        let name = std::iter::successors(Some(name), |name| reexports.get(*name))
            .take(8)
            .last()
            .unwrap();
        (0..=name.len())
            .rev()
            .map(|length| name[..length].to_vec())
            .find(|prefix| used.contains_key(prefix))
            .unwrap()
    };
    let code = used
        .iter()
        .filter(|(module, _)| !module.is_empty() && !module.ends_with(&["tests".to_owned()]));
    code.map(|(module, names)| {
        (
            module.clone(),
            names
                .iter()
                .map(defining_module)
                .filter(|it| it != module)
                .collect(),
        )
    })
    .collect()
}

#[test]
fn modules_import_only_from_lower_layers() {
    let architecture =
        std::fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let layer = |name: &[String]| {
        let mut rows = architecture
            .lines()
            .filter_map(|row| row.strip_prefix("| ")?.split_once(" | "));
        let row = rows.find(|(_, rest)| {
            rest.split(" | ")
                .next()
                .unwrap()
                .contains(&format!("`{}`", name.join("/")))
        });
        row.unwrap_or_else(|| panic!("{name:?} is in no layer"))
            .0
            .parse::<u8>()
            .unwrap()
    };
    let mut checked = 0;
    for (module, imported) in imports() {
        for other in imported {
            let depth = if module[0] == "course" && other[0] == "course" {
                2
            } else {
                1
            };
            if let (Some(from), Some(to)) = (module.get(..depth), other.get(..depth))
                && from != to
            {
                assert!(layer(to) < layer(from), "{module:?} imports {other:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 100);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    let edges = imports
        .iter()
        .flat_map(|(module, imported)| imported.iter().map(move |other| (module, other)));
    let graph = DiGraphMap::<_, ()>::from_edges(edges);
    assert!(graph.edge_count() > 300);
    let groups = petgraph::algo::tarjan_scc(&graph)
        .into_iter()
        .filter(|group| group.len() > 1);
    let circles: Vec<Vec<String>> = groups
        .map(|group| group.iter().map(|name| name.join("/")).collect())
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}
