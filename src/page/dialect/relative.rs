//! Links relative to the page that holds them, so that a site works under any path.

use std::sync::LazyLock;

use crate::address::{self, Address};
use crate::page::Target;

const UP: &str = "../";
/// Four links on every web page climb all the way, so several steps are written at once.
static UPS: LazyLock<String> = LazyLock::new(|| UP.repeat(MOST_UPS));
const MOST_UPS: usize = 128;
const HERE: &str = "./";

/// Adds the link from a page to a target. `index` is what follows a directory.
pub(super) fn write(target: &Target<'_>, from: &Address, index: &str, file: &mut String) {
    let to = match target {
        Target::Inside(path) => path,
        Target::Outside(place) => return file.push_str(place),
    };
    let shared = shared_length(from.as_str(), to);
    let climbs = match shared {
        0 => from.depth(),
        _ => from.as_str().bytes().skip(shared).filter(|&byte| byte == b'/').count(),
    };
    for _ in 0..climbs / MOST_UPS {
        file.push_str(&UPS);
    }
    file.push_str(&UPS[..climbs % MOST_UPS * UP.len()]);
    file.push_str(&to[shared..]);
    if to.is_empty() || to.ends_with('/') {
        file.push_str(if from.as_str() == to && index.is_empty() { HERE } else { index });
    }
}

/// The bytes of the deepest address that both lie in.
fn shared_length(from: &str, to: &str) -> usize {
    // Nearly every move leads one room down or up, and one comparison finds that.
    for near in [from, address::parent_of(from)] {
        if to.starts_with(near) {
            return near.len();
        }
    }
    let alike = from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count();
    memchr::memrchr(b'/', &from.as_bytes()[..alike]).map_or(0, |slash| slash + 1)
}

/// Where a link leads from a page. A day's link to its archive climbs above the top, and keeps that
/// last `../`.
pub(super) fn read(link: &str, from: &Address, index: &str) -> Target<'static> {
    if link.starts_with('/') || memchr::memchr(b':', link.as_bytes()).is_some() {
        return Target::Outside(link.to_owned().into());
    }
    let mut rest = link.strip_suffix(index).unwrap_or(link).trim_start_matches(HERE);
    let mut above = from.as_str();
    // A link that climbs all the way need not be followed a step at a time.
    if let Some((ups, below)) = rest.split_at_checked(UP.len() * from.depth())
        && only_climbs(ups)
    {
        (above, rest) = ("", below);
    }
    while !above.is_empty()
        && let Some(below) = rest.strip_prefix(UP)
    {
        (above, rest) = (address::parent_of(above), below);
    }
    Target::inside([above, rest].concat())
}

/// A text that begins with a step up is all such steps if it is the same when moved along by one.
fn only_climbs(link: &str) -> bool {
    link.strip_prefix(UP).is_some_and(|rest| link.starts_with(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_climbs_no_higher_than_it_must_and_reads_back() {
        let from = Address::TOP.child("e").child("s");
        for (to, index, link) in [
            ("e/s/w/", "", "w/"),
            ("e/", "", "../"),
            ("e/s/", "", "./"),
            ("e/s/", "index.html", "index.html"),
            ("", "index.html", "../../index.html"),
            ("e/e/", "", "../e/"),
            ("../", "", "../../../"),
            ("about.txt", "index.html", "../../about.txt"),
        ] {
            let mut written = String::new();
            write(&Target::inside(to), &from, index, &mut written);
            assert_eq!(written, link);
            assert_eq!(read(link, &from, index), Target::inside(to));
        }
    }

    #[test]
    fn a_link_climbs_from_any_depth() {
        let mut from = Address::TOP;
        for depth in 1..300 {
            from.push("e");
            let mut written = String::new();
            write(&Target::inside("about.txt"), &from, "", &mut written);
            assert_eq!(written, UP.repeat(depth) + "about.txt");
            assert_eq!(read(&written, &from, ""), Target::inside("about.txt"));
        }
    }
}
