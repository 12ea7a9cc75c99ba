//! Reads pages as a client would, from each format's own rules. It shares no code with Warren.

#[derive(Debug, Default)]
pub(crate) struct Shown {
    /// All that a player can read, the links' labels too.
    pub(crate) text: String,
    /// Each link's label and where it leads, as written.
    pub(crate) links: Vec<(String, String)>,
    /// Each line or tag that is more than plain text, by its kind.
    pub(super) markup: Vec<String>,
}

impl Shown {
    pub(crate) fn of(name: &str, file: &str) -> Self {
        match name.rsplit('.').next().unwrap() {
            "gmi" => gemtext(file),
            "html" => html(file),
            _ => gophermap(file),
        }
    }

    pub(super) fn words(&self) -> Vec<&str> {
        self.text.split_whitespace().collect()
    }

    fn add_text(&mut self, text: &str) {
        self.text.extend([text, "\n"]);
    }
}

fn gophermap(file: &str) -> Shown {
    let mut shown = Shown::default();
    for line in file.lines() {
        let fields: Vec<&str> = line[1..].split('\t').collect();
        shown.add_text(fields[0]);
        if !line.starts_with('i') {
            shown.links.push((fields[0].to_owned(), fields[1].to_owned()));
        }
    }
    shown
}

/// Clients differ on what ends a line, so here everything does that might.
fn gemtext(file: &str) -> Shown {
    let mut shown = Shown::default();
    let mut is_preformatted = false;
    for line in file.split(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']) {
        if line.starts_with("```") {
            is_preformatted = !is_preformatted;
            shown.markup.push("```".to_owned());
        } else if is_preformatted {
            shown.add_text(line);
        } else if let Some(link) = line.strip_prefix("=>") {
            let (url, label) = link.trim().split_once(' ').unwrap_or((link, ""));
            shown.links.push((label.to_owned(), url.to_owned()));
            shown.add_text(label);
        } else if line.starts_with(['#', '*', '>']) {
            let (kind, text) = line.split_once(' ').unwrap_or((line, ""));
            shown.markup.push(kind.to_owned());
            shown.add_text(text);
        } else {
            shown.add_text(line);
        }
    }
    assert!(!is_preformatted, "a block is left open:\n{file}");
    shown
}

/// Every `<` opens a tag, and every element must be closed in turn.
fn html(file: &str) -> Shown {
    let mut shown = Shown::default();
    let mut open = Vec::new();
    for piece in file.split('<').skip(1) {
        let (tag, text) = piece.split_once('>').unwrap_or_else(|| panic!("a bare <:\n{file}"));
        let name = tag.split(' ').next().unwrap();
        if let Some(closed) = name.strip_prefix('/') {
            assert_eq!(open.pop(), Some(closed), "{file}");
        } else if !["!DOCTYPE", "meta", "link"].contains(&name) {
            open.push(name);
        }
        if name == "a" {
            let url = tag.split("href=\"").nth(1).unwrap().split('"').next().unwrap();
            shown.links.push((decoded(text), decoded(url)));
        }
        // Paragraphs are plain text, and the operator may write any number of them.
        if !["p", "/p"].contains(&tag) {
            let without_values: String = tag.split('"').step_by(2).collect();
            shown.markup.push(without_values);
        }
        if open.contains(&"body") {
            shown.text.push_str(&decoded(text));
        }
    }
    assert!(open.is_empty(), "{file}");
    shown
}

/// Every `&` must open a reference.
fn decoded(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (character, rest) = match piece.split_once(';') {
            Some(("lt", rest)) => ("<", rest),
            Some(("gt", rest)) => (">", rest),
            Some(("quot", rest)) => ("\"", rest),
            Some(("amp", rest)) => ("&", rest),
            _ => panic!("a bare & in {text}"),
        };
        decoded.extend([character, rest]);
    }
    decoded
}
