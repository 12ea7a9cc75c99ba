//! Fills in what a run was not given, from the site or the archive that it replaces.

use warren::Setting;
use warren::gopher::Selector;
use warren::site::{Answers, Dialect, Record};

use crate::cli::settings::{Argument, Layer, Value};

/// The recorded settings that `given` lacks, except those that are the default anyway.
pub(super) fn recall(record: &Record, given: &Layer) -> anyhow::Result<Layer> {
    let mut recorded = Layer::default();
    if record.base != Selector::default() {
        recorded.set(Setting::Base, Value::text(&record.base));
    }
    if record.dialect != Dialect::default() {
        recorded.set(Setting::Dialect, Value::text(record.dialect));
    }
    if let Some(url) = &record.url {
        recorded.set(Setting::Url, Value::text(url));
    }
    let options = given.choices()?.options;
    let is_gopher = !given.has(Setting::Dialect) || options.dialect.is_gopher();
    let drops_the_host = given.has(Setting::Host) && options.host.is_none();
    if is_gopher && !drops_the_host {
        if let Some(host) = &record.host {
            recorded.set(Setting::Host, Value::text(host));
        }
        if let Some(port) = record.port {
            recorded.set(Setting::Port, Value::text(port));
        }
    }
    Ok(without(recorded, given))
}

/// The same, of the settings that the archives of a run share.
pub(crate) fn recall_for_daily(record: &Record, given: &Layer) -> Layer {
    let mut recorded = Layer::default();
    if let Some(zone) = &record.zone {
        recorded.set(Setting::Zone, Value::text(zone));
    }
    if let Some(keep) = record.keep {
        recorded.set(Setting::Keep, Value::text(keep));
    }
    if record.rotate == Some(true) {
        recorded.set(Setting::Rotate, Value::Switch(true));
    }
    if let Some(until) = record.until {
        recorded.set(Setting::Until, Value::text(until));
    }
    if record.answers == Some(Answers::End) {
        recorded.set(Setting::Answers, Value::text(Answers::End));
    }
    without(recorded, given)
}

fn without(mut recorded: Layer, given: &Layer) -> Layer {
    for argument in given.iter() {
        recorded.remove(argument.setting);
    }
    recorded
}

/// What to give in place of a setting that was recalled.
pub(crate) fn way_to_change(recalled: &Argument) -> String {
    match recalled.setting {
        Setting::Base => "--base /".to_owned(),
        Setting::Rotate => "--no-rotate".to_owned(),
        Setting::Answers => "--answers next-day".to_owned(),
        Setting::Host | Setting::Port | Setting::Until | Setting::Url => {
            format!("{} none", recalled.setting)
        }
        setting => format!("another {setting}"),
    }
}
