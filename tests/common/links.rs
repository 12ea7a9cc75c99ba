//! What links are called and where they lead. This shares no code with Warren.

/// Each move's letter in a solution, and the word that its link begins with.
pub(crate) const MOVES: [(char, &str); 5] =
    [('N', "North"), ('E', "East"), ('S', "South"), ('W', "West"), ('Z', "Wait")];

/// The word that begins the link for a move, or for `D`, which stands for the way to the next level.
pub(crate) fn label(letter: char) -> &'static str {
    if letter == 'D' {
        return "Down";
    }
    let found = MOVES.iter().find(|(known, _)| *known == letter);
    found.unwrap_or_else(|| panic!("{letter} is not a move")).1
}

/// The path that a relative link on a page leads to, as in RFC 3986.
pub(crate) fn resolve(page: &str, link: &str) -> String {
    assert!(!link.starts_with('/') && !link.contains(':'), "{link} on {page} is not relative");
    let mut names: Vec<&str> = page.split('/').collect();
    names.pop();
    for name in link.split('/') {
        match name {
            "." => {}
            ".." => assert!(names.pop().is_some(), "{link} on {page} leaves the site"),
            _ => names.push(name),
        }
    }
    names.join("/")
}

/// The address that a link of any dialect leads to from another, in a site whose base is `/`.
pub(crate) fn room_behind(address: &str, link: &str) -> String {
    match link.strip_prefix('/') {
        Some(selector) => selector.to_owned(),
        None => resolve(address, link).trim_end_matches("index.html").to_owned(),
    }
}
