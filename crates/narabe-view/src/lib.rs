//! One self-contained HTML page that shows what reordering did to each sentence.
//!
//! The page carries its sentences as data and draws each as it scrolls into view. Text reaches the document only as
//! text nodes, and the page's own policy forbids any network use. This crate takes plain data: it knows no method,
//! no format and no file.
//!
//! ```
//! use narabe_view::{Sheet, closing, opening};
//!
//! let mut page = opening();
//! Sheet { number: 1, words: vec!["</script>".into()], ..Sheet::default() }.push_to(&mut page);
//! page += &closing();
//! assert!(page.contains(r"\u003c/script>"));
//! ```

mod sheet;

pub use sheet::{Arc, Bracket, Clause, Outcome, OutputWord, Part, Sheet, Step, Target, Tree};

/// The page up to its first sentence.
pub fn opening() -> String {
    let page = include_str!("page/page.html").replace("/* style */", include_str!("page/page.css"));
    page + "<script type=\"application/x-ndjson\" id=\"sheets\">\n"
}

/// The page after its last sentence.
pub fn closing() -> String {
    [
        "</script>\n<script type=\"module\">\n",
        include_str!("page/figures.js"),
        include_str!("page/page.js"),
        "</script>\n",
    ]
    .concat()
}

impl Sheet {
    /// Appends the sentence to a page, between its [`opening`] and its [`closing`].
    pub fn push_to(&self, page: &mut String) {
        // Without `<`, no text can end the element that holds it.
        page.push_str(&serde_json::to_string(self).expect("a sheet is plain data").replace('<', "\\u003c"));
        page.push('\n');
    }
}
