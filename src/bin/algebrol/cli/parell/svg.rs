//! The few SVG shapes that tables and trees are drawn with. Lengths are in pixels.

/// No digit or letter of the font is much wider than this.
pub const CHAR_WIDTH: usize = 8;
pub const MARGIN: usize = 16;
pub const LINE_HEIGHT: usize = 20;

/// A picture under construction, on white, with a caption at the top.
pub struct Svg {
    title: String,
    shapes: Vec<String>,
    width: usize,
    height: usize,
}

impl Svg {
    /// A picture that begins with the lines of `caption`.
    pub fn new(caption: &[String]) -> Svg {
        let title = escaped(&caption.join(" "));
        let mut svg = Svg { title, shapes: Vec::new(), width: 0, height: 0 };
        for (index, line) in caption.iter().enumerate() {
            svg.text(MARGIN, MARGIN + index * LINE_HEIGHT + LINE_HEIGHT / 2, line);
        }
        svg
    }

    /// Where the free space under everything drawn so far begins.
    pub fn bottom(&self) -> usize {
        self.height + MARGIN
    }

    fn add(&mut self, shape: String, right: usize, bottom: usize) {
        self.shapes.push(shape);
        self.width = self.width.max(right);
        self.height = self.height.max(bottom);
    }

    /// Text that starts at `x` and is centred on `y`.
    pub fn text(&mut self, x: usize, y: usize, text: &str) {
        let shape = format!(r#"<text x="{x}" y="{}">{}</text>"#, y + 5, escaped(text));
        self.add(shape, x + text.chars().count() * CHAR_WIDTH, y + LINE_HEIGHT / 2);
    }

    /// A filled box with `label` in its middle.
    pub fn cell(&mut self, [x, y, width, height]: [usize; 4], fill: &str, label: &str) {
        let mut shape = format!(
            r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" stroke="#555"/>"##
        );
        if !label.is_empty() {
            let (x, y, label) = (x + width / 2, y + height / 2 + 5, escaped(label));
            shape += &format!(r#"<text x="{x}" y="{y}" text-anchor="middle">{label}</text>"#);
        }
        self.add(shape, x + width, y + height);
    }

    /// A line with two right angles, from a point to one further right.
    pub fn link(&mut self, (x1, y1): (usize, usize), (x2, y2): (usize, usize)) {
        let bend = x1.midpoint(x2);
        let shape =
            format!(r##"<path d="M{x1} {y1}H{bend}V{y2}H{x2}" fill="none" stroke="#555"/>"##);
        self.add(shape, x2, y1.max(y2));
    }

    /// The whole document.
    pub fn finish(self) -> String {
        let (width, height) = (self.width + MARGIN, self.height + MARGIN);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"14\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>",
            self.title,
            self.shapes.join("\n")
        )
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
