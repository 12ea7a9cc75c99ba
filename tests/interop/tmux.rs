//! A shell in a real terminal.

use crate::common::{Sandbox, wait_until};
use crate::require;

/// An 80x24 terminal on a tmux server of its own.
pub(crate) struct Terminal<'a>(&'a Sandbox);

impl<'a> Terminal<'a> {
    pub(crate) fn open(sandbox: &'a Sandbox) -> Self {
        require("tmux");
        let terminal = Self(sandbox);
        terminal
            .tmux("new-session -d -x 80 -y 24 \"env -u NO_COLOR PATH='$PATH' PS1='ready> ' sh\"");
        terminal.shows("ready>");
        terminal
    }

    pub(crate) fn tmux(&self, arguments: &str) -> String {
        self.0.shell(&format!("tmux -f /dev/null -S tmux.socket {arguments}")).succeeds().stdout
    }

    pub(crate) fn enter(&self, line: &str) {
        self.tmux(&format!("send-keys {} Enter", shlex::try_quote(line).unwrap()));
    }

    pub(crate) fn press(&self, keys: &str) {
        self.tmux(&format!("send-keys {keys}"));
    }

    /// Waits for the words, and gives the screen.
    #[track_caller]
    pub(crate) fn shows(&self, words: &str) -> String {
        let mut screen = String::new();
        wait_until(&format!("the screen shows {words:?}"), || {
            screen = self.tmux("capture-pane -p");
            screen.contains(words)
        });
        screen
    }

    /// The screen with its colours.
    pub(crate) fn escapes(&self) -> String {
        self.tmux("capture-pane -p -e")
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.0.shell("tmux -S tmux.socket kill-server");
    }
}
