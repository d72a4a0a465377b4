//! Figures by workload and contestant, as Markdown.

#[derive(Clone, Copy)]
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
    better: Better,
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

    /// With its thousands marked, and no decimals once it has some.
    pub fn format(&self, figure: f64) -> String {
        match figure.round() as u64 {
            whole @ 1000.. => format!("{},{:03}", whole / 1000, whole % 1000),
            _ => format!("{figure:.*}", self.decimals),
        }
    }

    /// The row's best peer, its figure, and charwire's.
    fn duel(&self, row: &Row) -> Option<(&'static str, f64, f64)> {
        let peers = self.contestants.iter().zip(&row.figures).skip(1).filter_map(|(&who, &it)| Some((who, it?)));
        let (peer, theirs) = peers.reduce(|best, next| if self.lead(next.1, best.1) > 1. { next } else { best })?;
        Some((peer, theirs, row.figures[0]?))
    }

    /// How many times better one figure is than another.
    fn lead(&self, figure: f64, other: f64) -> f64 {
        match self.better {
            Better::Higher => figure / other,
            Better::Lower => other / figure,
        }
    }

    fn lead_over_best_peer(&self, row: &Row) -> Option<f64> {
        self.duel(row).map(|(_, theirs, ours)| self.lead(ours, theirs))
    }

    pub fn geometric_mean_lead(&self) -> f64 {
        let logs: Vec<f64> = self.rows.iter().filter_map(|row| self.lead_over_best_peer(row)).map(f64::ln).collect();
        (logs.iter().sum::<f64>() / logs.len() as f64).exp()
    }

    pub fn markdown(&self) -> String {
        self.markdown_with(&[], |_| None)
    }

    pub fn markdown_with_lead(&self) -> String {
        self.markdown_with(&["Against the best peer"], |row| Some(format!("{:.2}×", self.lead_over_best_peer(row)?)))
    }

    fn markdown_with(&self, last_heading: &[&str], last_cell: impl Fn(&Row) -> Option<String>) -> String {
        let competing = |column: &usize| self.rows.iter().any(|row| row.figures[*column].is_some());
        let columns: Vec<usize> = (0..self.contestants.len()).filter(competing).collect();
        let headings: Vec<&str> = columns.iter().map(|&it| self.contestants[it]).chain(last_heading.to_vec()).collect();
        let mut text = format!("| {}, {} | {} |\n", self.title, self.unit, headings.join(" | "));
        text += &format!("|---|{}\n", "---:|".repeat(headings.len()));
        for row in &self.rows {
            let cells = columns.iter().map(|&column| row.figures[column].map_or("–".into(), |it| self.format(it)));
            text += &format!("| {} | {} |\n", row.name, Vec::from_iter(cells.chain(last_cell(row))).join(" | "));
        }
        text
    }
}

/// Every row in which a peer leads by more than the margin that comes with its table.
pub fn losses<'a>(tables: impl IntoIterator<Item = (&'a Table, f64)>) -> String {
    let mut text = String::new();
    for (table, margin) in tables {
        for row in &table.rows {
            let Some((peer, theirs, ours)) = table.duel(row) else { continue };
            if table.lead(theirs, ours) > 1. && (theirs - ours).abs() > margin {
                let (ours, theirs) = (table.format(ours), table.format(theirs));
                text += &format!("| {}, {} | {} | {ours} | {theirs} | {peer} |\n", table.title, table.unit, row.name);
            }
        }
    }
    if text.is_empty() {
        return "Nowhere in this run.\n".into();
    }
    format!("| Measure | Case | charwire | Best peer | |\n|---|---|---:|---:|---|\n{text}")
}
