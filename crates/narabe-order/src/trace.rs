//! A record of the rules that fired.

use std::borrow::Cow;

use crate::Reordering;

/// The order after one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The rule's name.
    pub rule: Cow<'static, str>,
    /// The whole sentence once the rule has applied.
    pub order: Reordering,
}

/// Collects the steps of a method. One that is off costs nothing.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    steps: Option<Vec<Step>>,
}

impl Trace {
    /// A trace that keeps its steps.
    pub fn on() -> Self {
        Self { steps: Some(Vec::new()) }
    }

    /// A trace that ignores them.
    pub fn off() -> Self {
        Self::default()
    }

    /// Whether steps are kept.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.steps.is_some()
    }

    /// Notes the order after `rule`, unless the rule changed nothing. `order` is called only if the trace is on.
    #[inline]
    pub fn record<R: Into<Reordering>>(&mut self, rule: impl Into<Cow<'static, str>>, order: impl FnOnce() -> R) {
        let Some(steps) = &mut self.steps else { return };
        let order = order().into();
        let unchanged = match steps.last() {
            Some(last) => last.order == order,
            None => Reordering::identity(order.source_len()) == order,
        };
        if !unchanged {
            steps.push(Step { rule: rule.into(), order });
        }
    }

    /// The rules that fired, in turn.
    pub fn steps(&self) -> &[Step] {
        self.steps.as_deref().unwrap_or_default()
    }
}
