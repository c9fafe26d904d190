//! The native command's spinner and bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::note;

/// A step that takes a while. A terminal gets a bar; a log gets a line for each tenth of work that is slow.
pub struct Progress(ProgressBar, &'static str);

impl Progress {
    /// Starts as a spinner, which is cleared when this is dropped.
    pub fn start(activity: &'static str) -> Self {
        let bar = ProgressBar::new_spinner().with_message(activity).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(std::time::Duration::from_millis(100));
        Self(bar, activity)
    }

    /// One of several counted steps, each of which begins with `done` at 0.
    pub fn step(&self, activity: &str, done: usize, total: usize) {
        if done == 0 {
            self.0.set_message(activity.to_string());
            self.0.reset();
        }
        self.update(done, total);
        if done == total {
            self.0.set_style(ProgressStyle::default_spinner());
            self.0.unset_length();
            self.0.set_message(self.1);
        }
    }

    pub fn update(&self, done: usize, total: usize) {
        let (bar, done, total) = (&self.0, done as u64, total as u64);
        if bar.length() != Some(total) {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left");
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.set_length(total);
            bar.reset_eta();
        }
        let before = bar.position();
        bar.set_position(done.max(before));
        let is_news = done == total || bar.eta().as_secs() > 0;
        if bar.is_hidden() && is_news && total > 0 && done * 10 / total > before * 10 / total {
            let left = indicatif::HumanDuration(bar.eta());
            note(format_args!("{}: {done} of {total}, {left} left", bar.message()));
        }
    }
}
