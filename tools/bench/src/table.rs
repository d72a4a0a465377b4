//! Figures by workload and contestant, as Markdown.

#[derive(Clone, Copy, PartialEq)]
pub enum Better {
    Higher,
    Lower,
}

pub struct Table {
    pub title: &'static str,
    pub unit: &'static str,
    /// charwire is first.
    pub contestants: Vec<&'static str>,
    pub rows: Vec<Row>,
    pub better: Better,
    decimals: usize,
}

pub struct Row {
    pub name: String,
    /// None where the contestant does not compete.
    pub figures: Vec<Option<f64>>,
}

impl Table {
    pub fn new(title: &'static str, unit: &'static str, who: &[&'static str], better: Better, decimals: usize) -> Self {
        Self { title, unit, contestants: who.into(), rows: Vec::new(), better, decimals }
    }

    pub fn push(&mut self, name: impl Into<String>, figures: Vec<Option<f64>>) {
        self.rows.push(Row { name: name.into(), figures });
    }

    /// For each contestant, how many in `scale` of the trials hold.
    pub fn push_shares(&mut self, name: impl Into<String>, trials: &[[Option<bool>; 2]], scale: f64) {
        let count = |who: usize| trials.iter().map(|trial| trial[who].map(f64::from)).sum::<Option<f64>>();
        self.push(name, [0, 1].map(|who| Some(scale * count(who)? / trials.len() as f64)).into());
    }

    /// With its thousands marked, and no decimals once it has some.
    pub fn format(&self, figure: f64) -> String {
        fn marked(whole: u64) -> String {
            if whole < 1000 { whole.to_string() } else { format!("{},{:03}", marked(whole / 1000), whole % 1000) }
        }
        if figure < 999.5 { format!("{figure:.*}", self.decimals) } else { marked(figure.round() as u64) }
    }

    /// Compares figures as they are printed.
    fn beats(&self, figure: f64, other: f64) -> bool {
        self.format(figure) != self.format(other) && (figure > other) == (self.better == Better::Higher)
    }

    pub fn best_peer(&self, row: &Row) -> Option<(&'static str, f64)> {
        let all = self.contestants.iter().zip(&row.figures).filter_map(|(&who, &figure)| Some((who, figure?)));
        all.filter(|(who, _)| !is_ours(who)).reduce(|best, next| if self.beats(next.1, best.1) { next } else { best })
    }

    fn heading(&self) -> String {
        format!("| {}, {} |", self.title, self.unit)
    }

    /// A peer's figure is bold where it beats the first column's.
    pub fn markdown(&self) -> String {
        let competing = |column: &usize| self.rows.iter().any(|row| row.figures[*column].is_some());
        let columns: Vec<usize> = (0..self.contestants.len()).filter(competing).collect();
        let mut text = self.heading();
        text.extend(columns.iter().map(|&column| format!(" {} |", self.contestants[column])));
        text += &format!("\n|---|{}\n", "---:|".repeat(columns.len()));
        for row in &self.rows {
            let wins = |who, figure| !is_ours(who) && row.figures[0].is_some_and(|ours| self.beats(figure, ours));
            let cells = columns.iter().map(|&column| match row.figures[column] {
                Some(figure) if wins(self.contestants[column], figure) => format!("**{}**", self.format(figure)),
                Some(figure) => self.format(figure),
                None => "–".into(),
            });
            text += &format!("| {} | {} |\n", row.name, Vec::from_iter(cells).join(" | "));
        }
        text
    }

    /// A line for each row in which charwire is worse than the page says, or that the page lacks.
    pub fn shortfalls(&self, page: &str) -> Vec<String> {
        let heading = self.heading();
        let lines = page.lines().skip_while(|line| !line.starts_with(&heading)).take_while(|it| it.starts_with('|'));
        let stated = |row: &Row| {
            let cells = lines.clone().find_map(|line| line.strip_prefix(&format!("| {} | ", row.name)))?;
            cells.split(' ').next()?.replace(',', "").parse().ok()
        };
        let fault = |row: &Row| match (row.figures[0], stated(row)) {
            (Some(ours), Some(stated)) if !self.beats(stated, ours) => None,
            (Some(ours), Some(stated)) => Some(format!("{}, not {}", self.format(ours), self.format(stated))),
            _ => Some("no figure".into()),
        };
        self.rows.iter().filter_map(|row| Some(format!("{heading} {}: {}", row.name, fault(row)?))).collect()
    }
}

pub fn is_ours(contestant: &str) -> bool {
    contestant.starts_with("charwire")
}
