//! The page above an archive's days.

use jiff::civil::Date;

use crate::gopher::{Item, Kind, Menu};
use crate::maze::Direction;
use crate::site::operator_text::OperatorText;
use crate::site::{Error, Options, Stride, wording};
use crate::words::count;

pub(super) struct Index<'a> {
    options: &'a Options,
    menu: Menu,
    has_solutions: bool,
}

impl<'a> Index<'a> {
    /// Today's maze, then the one asked for if that is another, then the archive. Days that were
    /// built further ahead are not listed yet.
    pub(super) fn new(
        options: &'a Options,
        days: &[Date],
        today: Date,
        date: Date,
    ) -> Result<Self, Error> {
        let text = OperatorText::new(options)?;
        let link = |day: Date| {
            let label = format!(
                "{} {}",
                if day == today { "Today: the" } else { "The" },
                wording::day(day)
            );
            options.link(Kind::Menu, label, options.base.to_directory().join(&format!("{day}/")))
        };
        let mut menu = text.banner.clone();
        text.heading("a new maze every day".to_owned(), &mut menu);
        menu.push(Item::blank());
        menu.extend((today != date && days.contains(&today)).then(|| link(today)));
        menu.push(link(date));
        let mut earlier = days
            .iter()
            .rev()
            .filter(|&&day| day < today.max(date) && day != today && day != date)
            .peekable();
        if earlier.peek().is_some() {
            menu.extend([Item::blank(), Item::text("Archive")]);
            menu.extend(earlier.map(|&day| link(day)));
        }
        Ok(Self { options, menu, has_solutions: false })
    }

    pub(super) fn add_solution(&mut self, day: Date, links: &[Direction], stride: Stride) {
        if !std::mem::replace(&mut self.has_solutions, true) {
            self.menu.extend([Item::blank(), Item::text("Solutions")]);
        }
        let noun = if stride == Stride::Cell { "move" } else { "link" };
        self.menu.push(Item::text(format!("{day}, in {}:", count(links.len() as u64, noun))));
        self.menu.extend(wording::spell(links).map(Item::text));
    }

    pub(super) fn into_menu(mut self) -> Menu {
        if let Some(home) = self.options.home.clone() {
            self.menu.extend([Item::blank(), self.options.link(Kind::Menu, wording::HOME, home)]);
        }
        self.menu
    }
}
