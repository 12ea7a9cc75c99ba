//! The text of a new project file.

use super::value;
use crate::cli::args::Arguments;

const HEAD: &str = "\
# `warren build` makes a site from this file. Every maze and site option is a key.
# Keep it private, and keep the seed: it decides every maze, address and finish code.

";

const EXAMPLE: &str = r#"
# For a story, levels or more copies, take the # from the lines that you want.
# Keys for the whole site stay above the first [[level]] or [[output]].

# [[level]]
# size = "8x5"
# intro = "The trapdoor shuts above you."
# finds = ["A bent coin.", "Old bones."]
# rooms = { "3,1" = "A cold draught." }

# [[level]]
# rules = "chase"

# [[output]]
# out = "~/public_gopher/maze"

# [[output]]
# dialect = "gemini"
# out = "~/public_gemini/maze"
"#;

/// A project with these options, the seed first, and a commented example.
pub(in crate::cli) fn template(arguments: &Arguments) -> anyhow::Result<String> {
    let mut arguments = arguments.in_order_of_help();
    arguments.sort_by_key(|argument| argument.name != "seed");
    let mut text = HEAD.to_owned();
    for argument in arguments {
        text += &value::line(argument)?;
    }
    Ok(text + EXAMPLE)
}
