//! A CoNLL-U record in a new order.

use std::collections::BTreeMap;

use narabe_order::{Reordering, Slot};

use crate::row::{self, DEPREL, DEPS, FORM, HEAD, ID, Id, MISC, Row, has_no_space};
use crate::write::{push_row, push_text};
use crate::write_verbatim;

/// Appends a record that [`is_conllu`](crate::is_conllu) in this order of its words, renumbered.
///
/// HEAD, DEPS and `# text` follow the words, and MISC gets each word's old id as `SourceId`. A multiword token
/// lasts while its words stay together and in order, and `SpaceAfter=No` while its neighbours do. The dependents of
/// a deleted word pass to its head. An inserted word is a `case` particle of the phrase that it follows.
/// In source order the record is written as it is.
///
/// # Panics
/// If `order` is not an order of the record's words.
pub fn write_reordered(record: &str, order: &Reordering, out: &mut String) {
    if order.sources().eq((0..order.source_len()).map(Some)) {
        return write_verbatim(record, out);
    }
    let sentence = Renumbered::new(record, order);
    let rows = sentence.rows(order);
    let mut comments = row::comments(record);
    let is_text = |line: &str| line.split_once('=').is_some_and(|(key, _)| key[1..].trim_ascii() == "text");
    comments.by_ref().take_while(|line| !is_text(line)).for_each(|line| out.extend([line, "\n"]));
    let tokens = rows.iter().filter(|row| row.is_token);
    push_text(tokens.map(|row| (row.columns[FORM], has_no_space(row.misc.as_bytes()))), out);
    comments.for_each(|line| out.extend([line, "\n"]));
    for row in &rows {
        let mut columns = row.columns;
        (columns[ID], columns[HEAD], columns[DEPS], columns[MISC]) = (&row.id, &row.head, &row.deps, &row.misc);
        push_row(&columns, out);
    }
    out.push('\n');
}

struct NewRow<'a> {
    /// The old columns, four of which are replaced by the fields below.
    columns: [&'a str; 10],
    id: String,
    head: String,
    deps: String,
    misc: String,
    /// Whether its form is part of the text, unlike that of an empty node or of a word in a multiword token.
    is_token: bool,
}

impl<'a> NewRow<'a> {
    fn new(old: &Row<'a>, id: String, misc: String, is_token: bool) -> Self {
        let columns = old.columns();
        Self { columns, id, head: String::new(), deps: String::new(), misc, is_token }
    }
}

/// A word's id and 0, or an empty node's two numbers. They sort as DEPS must.
type Node = (usize, usize);

/// The old rows and where they go. Vectors are indexed by old id, so that 0 is the root.
struct Renumbered<'a> {
    words: Vec<Row<'a>>,
    /// By their first word: the last word, and the row.
    multiwords: BTreeMap<usize, (usize, Row<'a>)>,
    /// By their new id.
    empty_nodes: BTreeMap<Node, Row<'a>>,
    new_empty_ids: BTreeMap<Node, Node>,
    new_ids: Vec<Option<usize>>,
    /// The word that takes over from a deleted root.
    heir: Option<usize>,
}

impl<'a> Renumbered<'a> {
    fn new(record: &'a str, order: &Reordering) -> Self {
        let positions = order.positions().into_iter().map(|position| position.map(|position| position + 1));
        let mut this = Self {
            words: Vec::with_capacity(order.source_len() + 1),
            multiwords: BTreeMap::new(),
            empty_nodes: BTreeMap::new(),
            new_empty_ids: BTreeMap::new(),
            new_ids: [Some(0)].into_iter().chain(positions).collect(),
            heir: None,
        };
        this.words.push(Row::empty(""));
        let (mut anchor, mut nth) = (0, 0);
        for (id, row) in row::rows(record) {
            match id {
                Id::Word(old) => {
                    (anchor, nth) = this.new_ids[old].map_or((anchor, nth), |new| (new, 0));
                    this.words.push(row);
                }
                Id::Range(first, last) => _ = this.multiwords.insert(first, (last, row)),
                Id::Empty(word, old_nth) => {
                    nth += 1;
                    this.new_empty_ids.insert((word, old_nth), (anchor, nth));
                    this.empty_nodes.insert((anchor, nth), row);
                }
            }
        }
        assert_eq!(this.words.len(), this.new_ids.len(), "the order is of another sentence");
        let is_orphan =
            |&old: &usize| this.old_head(old).is_some_and(|head| head != 0 && this.kept_ancestor(head) == Some(0));
        this.heir = order.order().map(|word| word + 1).find(is_orphan);
        this
    }

    fn old_head(&self, old: usize) -> Option<usize> {
        self.words[old].get(HEAD).parse().ok().filter(|&head| head < self.words.len())
    }

    /// The old id of this word or, if it is deleted, of its nearest ancestor that is not.
    fn kept_ancestor(&self, old: usize) -> Option<usize> {
        let ancestors = std::iter::successors(Some(old), |&old| self.old_head(old));
        ancestors.take(self.words.len()).find(|&old| self.new_ids[old].is_some())
    }

    /// The new id that stands for the old head `old`.
    fn new_head(&self, old: usize) -> Option<usize> {
        self.new_ids.get(old)?;
        let kept = self.kept_ancestor(old)?;
        self.new_ids[if kept == 0 && old != 0 { self.heir.unwrap_or(0) } else { kept }]
    }

    fn rows(&self, order: &'a Reordering) -> Vec<NewRow<'a>> {
        let mut rows = Vec::with_capacity(order.slots().len() + self.multiwords.len() + self.empty_nodes.len());
        rows.extend(self.empty_rows(0));
        let (mut previous, mut multiword_end) = (None, 0);
        let slots = order.slots().filter(|slot| matches!(slot, Slot::Word(_) | Slot::Inserted(_)));
        for (new, slot) in (1..).zip(slots) {
            if let Slot::Word(word) = slot {
                let old = word + 1;
                if let Some((last, row)) = self.multiwords.get(&old)
                    && *last > old
                    && (old..*last).all(|old| self.stays_before_next(old))
                {
                    multiword_end = new + last - old;
                    let misc = misc(row, self.stays_before_next(*last), None);
                    rows.push(NewRow::new(row, format!("{new}-{multiword_end}"), misc, true));
                }
                rows.push(self.word_row(old, new, new > multiword_end));
                rows.extend(self.empty_rows(new));
                previous = Some(old);
            } else if let Slot::Inserted(form) = slot {
                rows.push(self.particle_row(form, new, previous.or(order.order().next().map(|word| word + 1))));
            }
        }
        rows
    }

    fn stays_before_next(&self, old: usize) -> bool {
        let new_id = |old| self.new_ids.get(old).copied().flatten();
        new_id(old).is_some_and(|new| new_id(old + 1) == Some(new + 1))
    }

    fn word_row(&self, old: usize, new: usize, is_token: bool) -> NewRow<'a> {
        let source = &self.words[old];
        let misc = misc(source, is_token && self.stays_before_next(old), Some(old));
        let mut row = NewRow::new(source, new.to_string(), misc, is_token);
        let mut head = self.old_head(old).and_then(|head| self.new_head(head));
        if self.heir == Some(old) {
            (head, row.columns[DEPREL]) = (Some(0), "root");
        }
        row.head = head.map_or(String::new(), |head| head.to_string());
        if source.get(DEPS) != "_" {
            let deps = self.deps(source, (new, 0));
            row.deps = if deps.is_empty() { format!("{}:{}", row.head, row.columns[DEPREL]) } else { deps };
        }
        row
    }

    fn empty_rows(&self, anchor: usize) -> impl Iterator<Item = NewRow<'a>> {
        self.empty_nodes.range((anchor, 0)..(anchor + 1, 0)).map(|(&node, old)| NewRow {
            deps: self.deps(old, node),
            ..NewRow::new(old, node_id(node), misc(old, false, None), false)
        })
    }

    fn particle_row(&self, form: &'a str, new: usize, neighbour: Option<usize>) -> NewRow<'a> {
        let is_earlier = |&old: &usize| old != 0 && self.new_ids[old].is_some_and(|id| id < new);
        let ancestors = std::iter::successors(neighbour, |&old| self.old_head(old).filter(is_earlier));
        let host = ancestors.take(self.words.len()).last().unwrap_or(0);
        let (head, label) = (self.new_ids[host].unwrap_or(0).to_string(), if host == 0 { "root" } else { "case" });
        let deps = if self.words[host].get(DEPS) == "_" { String::new() } else { format!("{head}:{label}") };
        let columns = ["_", form, form, "PART", "_", "_", "_", label, "_", "_"];
        NewRow { columns, id: new.to_string(), head, deps, misc: "Inserted=Yes".into(), is_token: true }
    }

    fn deps(&self, row: &Row<'a>, own: Node) -> String {
        let renumber = |dep: &'a str| {
            let (head, label) = dep.split_once(':')?;
            let head = match Id::parse(head.as_bytes())? {
                Id::Empty(word, nth) => *self.new_empty_ids.get(&(word, nth))?,
                Id::Word(old) | Id::Range(old, _) => (self.new_head(old)?, 0),
            };
            (head != own).then_some((head, label))
        };
        let mut deps: Vec<_> = row.get(DEPS).split('|').filter_map(renumber).collect();
        deps.sort_unstable();
        deps.dedup();
        deps.into_iter().map(|(head, label)| format!("{}:{label}", node_id(head))).collect::<Vec<_>>().join("|")
    }
}

fn node_id((word, nth): Node) -> String {
    if nth == 0 { word.to_string() } else { format!("{word}.{nth}") }
}

fn misc(row: &Row<'_>, keeps_spacing: bool, source_id: Option<usize>) -> String {
    let is_spacing = |attribute: &str| attribute.starts_with("SpaceAfter=") || attribute.starts_with("SpacesAfter=");
    let is_stale = |attribute: &str| attribute.starts_with("SourceId=") || is_spacing(attribute) && !keeps_spacing;
    let mut misc = String::with_capacity(row.bytes(MISC).len() + "|SourceId=10000".len());
    let kept = row.get(MISC).split('|').filter(|&attribute| attribute != "_" && !is_stale(attribute));
    kept.for_each(|attribute| misc.extend([attribute, "|"]));
    match source_id {
        Some(id) => misc.extend(["SourceId=", &id.to_string()]),
        None => _ = misc.pop(),
    }
    misc
}
