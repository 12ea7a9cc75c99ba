//! What the tests of Gemini and web servers share: uploading a site, and crawling it.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::links::resolve;
use crate::common::{Sandbox, WON};
use crate::daemon::upload;

/// Where on the server the site is put. The build is not told.
pub(crate) const PLACE: &str = "/~ada/maze";

/// Uploads one site with waypoints over another, into `hole`.
pub(crate) fn upload_site(sandbox: &Sandbox, dialect: &str) {
    sandbox.write("hole/~ada/cv.txt", "mine");
    let build = format!("build --dialect {dialect} --size 8x6 --loops 20 --max-selector 30");
    upload(sandbox, &format!("{build} --seed old"), PLACE);
    upload(sandbox, &format!("{build} --seed new"), PLACE);
    assert!(sandbox.files("out/deep").len() > 4, "the site has too few waypoints");
    assert!(sandbox.files(&format!("hole{PLACE}")) == sandbox.files("out"));
}

/// Follows every link from the top of the site, and gives each file by its path from there.
pub(crate) fn crawl(
    index: &str,
    fetch: impl Fn(&str) -> String,
    links_in: fn(&str) -> Vec<&str>,
) -> BTreeMap<String, String> {
    let top = format!("{PLACE}/");
    let mut files = BTreeMap::new();
    let mut seen = BTreeSet::from([top.clone()]);
    let mut waiting = vec![top.clone()];
    while let Some(path) = waiting.pop() {
        let body = fetch(&path);
        for link in links_in(&body) {
            let target = resolve(&path, link);
            if seen.insert(target.clone()) {
                waiting.push(target);
            }
        }
        let inside = path.strip_prefix(&top).unwrap_or_else(|| panic!("{path} is off the site"));
        let inside = inside.split('?').next().unwrap();
        let name = if path.ends_with('/') { index } else { "" };
        files.insert(format!("{inside}{name}"), body);
    }
    files
}

/// Checks that a crawl found the built site byte for byte, but for the files that nothing links to.
pub(crate) fn assert_is_whole(
    crawled: &BTreeMap<String, String>,
    sandbox: &Sandbox,
    unlinked: &[&str],
) {
    let mut built = BTreeMap::new();
    for (path, content) in sandbox.files("out") {
        if let Some(content) = content.filter(|_| !unlinked.contains(&path.as_str())) {
            built.insert(path, String::from_utf8(content).unwrap());
        }
    }
    assert_eq!(crawled, &built);
    assert_eq!(crawled.values().filter(|page| page.contains(WON)).count(), 1);
}
