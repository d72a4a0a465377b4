//! The two SVG plots. Each lies on a white card, so that it reads on a page of any colour.

use crate::table::{Better, Table, is_ours};

const WIDTH: f64 = 900.;
const MARGIN: f64 = 18.;
/// Both plots have three panels abreast.
const PANEL: f64 = (WIDTH - 2. * MARGIN) / 3.;

const OURS: &str = "#0b62c4";
const PEERS: &str = "#9aa4af";
const GRID: &str = "#dfe3e8";
/// Colour and dashes of each detector's line: either tells them apart.
const LINES: [(&str, &str); 6] = [
    (OURS, "none"),
    ("#d55e00", "7 3"),
    ("#008a63", "2 3"),
    ("#b8589a", "9 3 2 3"),
    ("#59636e", "none"),
    ("#a67c00", "14 4"),
];

const BOLD: &str = r#"font-weight="bold""#;
const HEADING: &str = r#"font-weight="bold" font-size="16""#;
const MIDDLE: &str = r#"text-anchor="middle""#;
const END: &str = r#"text-anchor="end""#;

#[derive(Default)]
struct Svg(String);

impl Svg {
    fn text(&mut self, (x, y): (f64, f64), style: &str, text: &str) {
        self.0 += &format!("<text x='{x:.1}' y='{y:.1}' {style}>{text}</text>\n");
    }

    fn line(&mut self, points: &[(f64, f64)], (colour, dashes): (&str, &str), width: f64) {
        let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ");
        self.0 += &format!(
            "<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='{width}' \
             stroke-dasharray='{dashes}'/>\n"
        );
    }

    fn finish(self, title: &str, height: f64) -> String {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' viewBox='0 0 {WIDTH} {height}' \
             font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#1f2328' role='img'>\n\
             <title>{title}</title>\n<rect width='100%' height='100%' rx='8' fill='#fff'/>\n{}</svg>\n",
            self.0
        )
    }
}

/// A panel for each table and a line for each detector. The rows are named by their lengths, such as "64 B".
pub fn accuracy(tables: &[Table]) -> String {
    let (title, top, bottom) = ("Encoding detected right, by input length", 96., 336.);
    let mut svg = Svg::default();
    svg.text((MARGIN, 30.), HEADING, title);
    let width = |detector: usize| if detector == 0 { 3.5 } else { 1.8 };
    let mut left = MARGIN;
    for (detector, name) in tables[0].contestants.iter().enumerate() {
        svg.line(&[(left, 50.), (left + 30., 50.)], LINES[detector], width(detector));
        svg.text((left + 36., 54.), if detector == 0 { BOLD } else { "" }, name);
        left += 66. + 7. * name.len() as f64;
    }
    for (panel, table) in tables.iter().enumerate() {
        let left = MARGIN + PANEL * panel as f64 + 42.;
        let right = left + PANEL - 62.;
        let lengths: Vec<f64> =
            table.rows.iter().map(|row| row.name.trim_end_matches(" B").parse().expect("a length")).collect();
        let (shortest, longest) = (lengths[0], lengths[lengths.len() - 1]);
        let x = |length: f64| left + (right - left) * (length / shortest).log(longest / shortest);
        let y = |percent: f64| bottom - (bottom - top) * percent / 100.;
        svg.text((left, top - 12.), BOLD, table.title);
        svg.text(((left + right) / 2., bottom + 36.), MIDDLE, "bytes");
        for percent in [0., 20., 40., 60., 80., 100.] {
            svg.line(&[(left, y(percent)), (right, y(percent))], (GRID, "none"), 1.);
            svg.text((left - 6., y(percent) + 4.), END, &format!("{percent}%"));
        }
        for &length in &lengths {
            svg.text((x(length), bottom + 18.), MIDDLE, &length.to_string());
        }
        for detector in (0..table.contestants.len()).rev() {
            let rows = lengths.iter().zip(&table.rows);
            let points = rows.filter_map(|(&length, row)| Some((x(length), y(row.figures[detector]?))));
            svg.line(&Vec::from_iter(points), LINES[detector], width(detector));
        }
    }
    svg.finish(title, bottom + 52.)
}

/// A panel of bars for each row, on a scale of its own that starts at zero.
pub fn speed(tables: [&Table; 2]) -> String {
    const BAR: f64 = 16.;
    let (mut svg, mut top) = (Svg::default(), 0.);
    for table in tables {
        top += 30.;
        let faster = if table.better == Better::Higher { "longer" } else { "shorter" };
        svg.text((MARGIN, top), HEADING, &format!("{}, {} ({faster} is faster)", table.title, table.unit));
        for rows in table.rows.chunks(3) {
            top += 26.;
            let mut most_bars = 0;
            for (panel, row) in rows.iter().enumerate() {
                let left = MARGIN + PANEL * panel as f64;
                svg.text((left, top), BOLD, &row.name);
                let bars = table.contestants.iter().zip(&row.figures).filter_map(|(who, &it)| Some((who, it?)));
                let longest = bars.clone().fold(0., |longest, (_, figure)| figure.max(longest));
                for (bar, (who, figure)) in bars.enumerate() {
                    let (colour, style) = if is_ours(who) { (OURS, BOLD) } else { (PEERS, "") };
                    let (start, y) = (left + 114., top + BAR * (bar + 1) as f64);
                    let end = start + (PANEL - 174.) * figure / longest;
                    svg.text((start - 6., y + 2.), END, who);
                    svg.line(&[(start, y - 2.), (end, y - 2.)], (colour, "none"), 11.);
                    svg.text((end + 5., y + 2.), style, &table.format(figure));
                    most_bars = most_bars.max(bar + 1);
                }
            }
            top += BAR * most_bars as f64;
        }
        top += 12.;
    }
    svg.finish("Speed of decoding, cleaning and conversion", top + 8.)
}
