//! A record as the plain data that the page draws.

use narabe_order::{Reordering, Score, Slot, Trace};
use narabe_tree::{Link, Sentence, Upos, Word};
use narabe_view::{Arc, Bracket, Clause, Outcome, OutputWord, Part, Sheet, Step, Target, Tree};

use crate::show::Viewer;
use crate::{Analysis, Error, Record};

impl Viewer {
    pub(super) fn sheet(&self, record: &Record<'_>) -> Result<Sheet, Error> {
        let len = record.sentence().len();
        let targets = record.links.as_ref().map(|links| links.targets(len));
        let tau = |order: &Reordering| Some(Score::of(order.permutation().iter(), targets.as_ref()?).tau);
        let mut sheet = Sheet {
            number: record.number,
            words: record.sentence().forms().map(String::from).collect(),
            tree: tree(&record.analysis).filter(|_| len > 0),
            failure: if let Analysis::Failed(_, fault) = record.analysis { Some(fault.to_string()) } else { None },
            target: record.links.as_ref().map(|links| Target {
                words: Vec::new(),
                links: links.iter().collect(),
                tau: tau(&Reordering::identity(len)),
            }),
            ..Sheet::default()
        };
        for reorderer in &self.reorderers {
            let mut trace = Trace::on();
            let order = reorderer.reorder(record, &mut trace)?;
            let steps =
                trace.steps().iter().map(|step| Step { rule: step.rule.to_string(), words: output(&step.order) });
            let method = reorderer.info().name.into();
            sheet.outcomes.push(Outcome { method, words: output(&order), steps: steps.collect(), tau: tau(&order) });
        }
        if let Some(divider) = self.divider.as_ref().filter(|_| !record.passes_through())
            && let Some(division) = divider.divide(&*divider.as_ref().phrases(record)?)
        {
            let pattern = |number| {
                divider.clusters().iter().find(|cluster| cluster.number == number).map(|it| it.pattern.to_string())
            };
            sheet.clauses.extend(division.matches().iter().map(|found| Clause {
                id: found.id.clone(),
                words: found.clause.clone(),
                cluster: found.cluster,
                pattern: pattern(found.cluster).unwrap_or_default(),
                rule: found.rule.clone(),
            }));
            sheet
                .parts
                .extend(divider.plan(record)?.parts.into_iter().map(|part| Part { id: part.id, text: part.text }));
        }
        Ok(sheet)
    }
}

fn output(order: &Reordering) -> Vec<OutputWord> {
    let word = |slot| match slot {
        Slot::Word(word) => Some(OutputWord::Source(word)),
        Slot::Inserted(text) => Some(OutputWord::Inserted(String::from(text))),
        Slot::Wall | Slot::ZoneStart | Slot::ZoneEnd => None,
    };
    order.slots().filter_map(word).collect()
}

fn tree(analysis: &Analysis) -> Option<Tree> {
    let mut drawn = Tree { tags: tags(analysis.sentence()), ..Tree::default() };
    match analysis {
        Analysis::Words(_) | Analysis::Failed(..) => return None,
        Analysis::Phrases(tree) => {
            let phrases = tree.nodes().filter(|node| !node.is_leaf());
            drawn.brackets.extend(phrases.map(|node| Bracket { words: node.words(), label: node.label().into() }));
        }
        Analysis::Dependencies(tree) => {
            let arc = |word| Some(Arc { head: tree.head(word)?, dependent: word, label: tree.label(word).into() });
            drawn.arcs.extend((0..tree.sentence().len()).filter_map(arc));
        }
        Analysis::Chunks(tree) => {
            for (id, chunk) in tree.chunks().iter().enumerate() {
                let label = if chunk.link == Link::Dependency { String::new() } else { chunk.link.letter().into() };
                let arc = |head| Arc { head: tree.content_head(head), dependent: tree.content_head(id), label };
                drawn.arcs.extend(tree.heads().head(id).map(arc));
                drawn.brackets.push(Bracket { words: chunk.words.clone(), label: String::new() });
            }
        }
    }
    Some(drawn)
}

/// A Japanese tag is a long list, whose first field is the part of speech.
fn tags(sentence: &Sentence) -> Vec<String> {
    let tag = |word: Word<'_>| match word.tag() {
        "" => word.upos().map_or("", Upos::name).into(),
        tag if tag.is_ascii() => tag.into(),
        tag => tag.split([',', '-']).next().unwrap_or(tag).into(),
    };
    sentence.words().map(tag).collect()
}
