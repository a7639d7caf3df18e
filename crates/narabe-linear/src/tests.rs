use narabe_store::Format;

use crate::*;

fn word(number: u64) -> Feature {
    Feature::new(1).with(number)
}

/// Each of `words` words belongs to the class that is its number modulo `classes`.
fn trained(classes: usize, words: u64) -> Trainer {
    let mut trainer = Trainer::new(classes);
    let mut order: Vec<u64> = (0..words).collect();
    for epoch in 0..4 {
        fastrand::Rng::with_seed(epoch).shuffle(&mut order);
        for &number in &order {
            trainer.learn(&[word(number)], number as usize % classes, 3.0);
        }
    }
    trainer
}

fn accuracy(scorer: &impl Scorer, words: u64) -> f64 {
    let right = (0..words).filter(|&number| scorer.best(&[word(number)]) == number as usize % scorer.classes());
    right.count() as f64 / words as f64
}

#[test]
fn packed_weights_agree_with_exact_ones() {
    for classes in [2, 3, 4, 16, 32, 40, 50, 130] {
        let trainer = trained(classes, 2_000);
        assert_eq!(accuracy(&trainer, 2_000), 1.0);
        assert!(accuracy(&trainer.finish(1 << 20), 2_000) > 0.99, "{classes} classes");
    }
}

#[test]
fn weights_are_averaged_over_examples() {
    let (mut trainer, mut difference) = (Trainer::new(2), Difference::default());
    difference.add(&[word(1)], 1, 1.0);
    for example in 0..4 {
        if example == 3 {
            trainer.update(&difference, 8.0);
        }
        trainer.next_example();
    }
    assert_eq!(trainer.scores(&[word(1)]), [0.0, 8.0]);
    assert_eq!(trainer.finish(64).scores(&[word(1)]), [0.0, 2.0]);
}

#[test]
fn long_feature_lists_do_not_overflow() {
    for classes in [2, 20] {
        let (weights, mut once, mut often) =
            (trained(classes, 2).finish(1 << 10), vec![0.0; classes], vec![0.0; classes]);
        weights.score(&[word(1)], &mut once);
        weights.score(&[word(1); 1_000], &mut often);
        assert!(once[1] > 0.0 && (often[1] / once[1] - 1_000.0).abs() < 0.1);
    }
}

#[test]
fn a_model_keeps_to_its_size_and_survives_storage() {
    let format = Format::new("test", 1);
    for classes in [3, 40] {
        let weights = trained(classes, 5_000).finish(8_000);
        let file = format.encode(&weights).unwrap();
        assert!(file.len() < 8_200);
        assert_eq!(format.decode(&file), Ok(weights));
    }
}

#[test]
fn hashes_tell_order_and_length_apart() {
    assert_ne!(word(1).with(2), word(2).with(1));
    assert_ne!(hash("12345678"), hash("12345678\0"));
}

#[test]
fn a_table_finds_its_keys_and_hardly_any_others() {
    let value = |number: u64| std::num::NonZeroU16::new(number as u16 | 1).unwrap();
    let table = Table::new(&(0..50_000).map(|number| (word(number), value(number))).collect::<Vec<_>>());
    assert!((0..50_000).filter(|&number| table.get(word(number)) != value(number).get()).count() < 15);
    assert!((50_000..100_000).filter(|&number| table.get(word(number)) != 0).count() < 15);
}

#[test]
fn only_common_and_unanimous_features_are_shortcuts() {
    let mut tally = Tally::default();
    for count in 0..100 {
        tally.add(&[word(1)], 7);
        tally.add(&[word(2)], u8::from(count < 5));
    }
    tally.add(&[word(3)], 1);
    let shortcuts = tally.shortcuts(100);
    assert_eq!(shortcuts.class(&[word(2), word(3)]), None);
    assert_eq!(shortcuts.class(&[word(2), word(1)]), Some(7));
}
