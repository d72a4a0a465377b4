//! Makes decoded text sound: references, repairs and controls.

use super::controls::ControlFilter;
use super::draft::Draft;
use super::options::CleanOptions;
use super::repair::{self, Repairer};
use super::screen::Screen;
use super::words::ascii_length;
use super::{lines, references, tuning};

/// Each round undoes one layer of damage. Real text has up to four.
const MOST_ROUNDS: usize = 12;

#[derive(Default)]
pub struct Mender {
    screen: Screen,
    pub controls: ControlFilter,
    /// Made for the first suspect.
    repairer: Option<Repairer>,
    /// How many lines with more than ASCII it has had in vain. Each repair takes two off.
    in_vain: u32,
}

impl Mender {
    /// Forgets the stream.
    pub fn reset(&mut self) {
        self.in_vain = 0;
        self.screen.reset();
        self.controls = ControlFilter::default();
        self.repairer.iter_mut().for_each(Repairer::reset);
    }

    /// Whether the last line with more than ASCII was repaired, which makes the next a suspect.
    fn is_wary(&self) -> bool {
        self.repairer.as_ref().is_some_and(|repairer| repairer.habit.is_some())
    }

    /// The pieces that `mend` would leave as they are, among those that end within `text`, a start of `pieces`. If its
    /// encoding `is_guess`, they must also look rightly read.
    pub fn sound_start<'a>(&mut self, options: &CleanOptions, pieces: &[u8], text: &'a str, is_guess: bool) -> &'a str {
        let before = |at: usize| &text[..if at < pieces.len() { lines::line_start(pieces, at) } else { at }];
        let text = before(if self.is_wary() { ascii_length(text.as_bytes()) } else { text.len() });
        let text = options.decode_references.then(|| text.find('&')).flatten().map_or(text, before);
        self.screen.first_doubt(options, text, options.repair || is_guess).map_or(text, before)
    }

    /// The draft starts `place` bytes into the stream.
    pub fn mend(&mut self, options: &CleanOptions, draft: &mut Draft, place: u64, next_line: &[u8]) {
        if options.decode_references {
            draft.edit(references::decode);
        }
        let mut is_repaired = false;
        // One change at a time until none is left, so that cleaning the result again changes nothing.
        for _ in 0..MOST_ROUNDS {
            let is_doubtful = self.screen.first_doubt(options, draft.text(), options.repair).is_some();
            let is_suspect = options.repair && (is_doubtful || self.is_wary()) && !draft.text().is_ascii();
            if is_suspect && self.repair(options, draft, place, is_doubtful) {
                is_repaired = true;
                self.in_vain = self.in_vain.min(tuning::IN_VAIN + 2).saturating_sub(2);
                self.screen.is_trusting &= self.in_vain >= tuning::IN_VAIN;
            } else if !(is_doubtful && draft.edit(|text, editor| self.controls.apply(options, text, next_line, editor)))
            {
                break;
            }
        }
        if !is_repaired && !draft.text().is_ascii() {
            self.repairer.iter_mut().for_each(|repairer| repairer.habit = None);
            self.in_vain = self.in_vain.saturating_add(1);
            self.screen.is_trusting = self.in_vain >= tuning::IN_VAIN && place >= tuning::TRUSTED_AFTER;
            if self.screen.is_trusting {
                self.screen.acquit(options, draft.text());
            }
        }
        if is_repaired {
            draft.edit(|text, editor| self.controls.apply(options, text, next_line, editor));
        }
    }

    fn repair(&mut self, options: &CleanOptions, draft: &mut Draft, place: u64, is_doubtful: bool) -> bool {
        let repairer = self.repairer.get_or_insert_with(|| Repairer::new(&options.hints));
        draft.edit(|text, editor| {
            let result = repairer.repair(text, place, is_doubtful, editor);
            editor.afford(result);
        }) || draft.edit(repair::c1_controls)
    }
}
