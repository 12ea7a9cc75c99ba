//! Links relative to the page that holds them, so that a site works under any path.

use crate::address::{self, Address};
use crate::page::Target;

const UP: &str = "../";
const HERE: &str = "./";

/// Adds the link from a page to a target. `index` is what follows a directory.
pub(super) fn write(target: &Target<'_>, from: &Address, index: &str, file: &mut String) {
    let to = match target {
        Target::Inside(path) => path,
        Target::Outside(place) => return file.push_str(place),
    };
    let from = from.as_str();
    let shared = shared_length(from, to);
    let climbs = memchr::memchr_iter(b'/', &from.as_bytes()[shared..]).count();
    file.push_str(&UP.repeat(climbs));
    file.push_str(&to[shared..]);
    if to.is_empty() || to.ends_with('/') {
        file.push_str(if from == to && index.is_empty() { HERE } else { index });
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
    if link.starts_with('/') || link.contains(':') {
        return Target::Outside(link.to_owned().into());
    }
    let mut rest = link.strip_suffix(index).unwrap_or(link).trim_start_matches(HERE);
    let mut above = from.as_str();
    while !above.is_empty()
        && let Some(below) = rest.strip_prefix(UP)
    {
        (above, rest) = (address::parent_of(above), below);
    }
    Target::inside([above, rest].concat())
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
}
