//! Making a network narrower, to start from: the products that move the next layer least are dropped.

use super::dataset::Dataset;
use super::forward::{Example, Forward};
use crate::cpu::Scalar;
use crate::eval::Network;
use crate::eval::head::HEADS;
use crate::eval::kernels::Block;
use crate::eval::network::Shape;
use crate::memory::Buffer;

const EXAMPLES: u64 = 20_000;

/// The values that one of a head's inputs took.
#[derive(Clone, Copy, Default)]
struct Moments {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// The sum of the squared deviations.
    fn spread(self) -> f64 {
        self.squares - self.sum * self.mean()
    }
}

pub(super) fn narrowed(wide: &Network, width: usize, data: &Dataset) -> Network {
    let (old_width, old_relations, moments) =
        (wide.shape.width, wide.shape.relation_width, observe(wide, data));
    // A product is two neighbouring inputs of each head: one for each side.
    let inputs_of = |product: usize| (0..2 * HEADS).map(move |n| (n / 2, 2 * product + n % 2));
    let weights_of = |head: usize, input: usize| {
        wide.first_weights[(head * old_width + input) / 4].map(|weights| weights[input % 4])
    };
    let effect = |(head, input): (usize, usize)| {
        let size: f64 = weights_of(head, input).map(|weight| f64::from(weight).powi(2)).iter().sum();
        size * moments[head * old_width + input].spread()
    };
    let mut products: Vec<usize> = (0..old_width / 2).collect();
    // The products that see the relations must stay in front.
    products.sort_by_cached_key(|&product| {
        (product >= old_relations / 2, -inputs_of(product).map(effect).sum::<f64>() as i64)
    });
    let (kept, dropped) = products.split_at(width / 2);

    let mut narrow = Network::zeroed(Shape { width, relation_width: old_relations.min(width), ..wide.shape });
    keep_columns(&mut narrow.piece_rows, &wide.piece_rows, old_width, kept);
    if old_relations > 0 {
        keep_columns(
            &mut narrow.relation_rows,
            &wide.relation_rows,
            old_relations,
            &kept[..old_relations.min(width) / 2],
        );
    }
    for (index, &product) in kept.iter().enumerate() {
        for ((head, old_input), (_, input)) in inputs_of(product).zip(inputs_of(index)) {
            let group = &mut narrow.first_weights[(head * width + input) / 4];
            group.iter_mut().zip(weights_of(head, old_input)).for_each(|(new, old)| new[input % 4] = old);
        }
    }
    // The biases stand in for the mean of what is dropped.
    narrow.heads.copy_from_slice(&wide.heads);
    for (head, input) in dropped.iter().flat_map(|&product| inputs_of(product)) {
        for (bias, weight) in narrow.heads[head].first_biases.iter_mut().zip(weights_of(head, input)) {
            *bias += (moments[head * old_width + input].mean() * f64::from(weight)).round() as i32;
        }
    }
    narrow
}

/// Copies both factors of the `kept` products in each row.
fn keep_columns(narrow: &mut [Block], wide: &[Block], old_width: usize, kept: &[usize]) {
    let old_rows = wide.as_flattened().chunks(old_width);
    for (row, old) in narrow.as_flattened_mut().chunks_mut(2 * kept.len()).zip(old_rows) {
        for (index, &product) in kept.iter().enumerate() {
            (row[index], row[kept.len() + index]) = (old[product], old[old_width / 2 + product]);
        }
    }
}

/// The moments of each input of each head.
fn observe(network: &Network, data: &Dataset) -> Vec<Moments> {
    let shape = &network.shape;
    let (mut forward, mut sums) = (Forward::new(shape), Buffer::zeroed(2 * shape.blocks()));
    let (mut moments, mut records) = (vec![Moments::default(); HEADS * shape.width], Vec::new());
    data.draw(0, 0..EXAMPLES, &mut records);
    for example in records.into_iter().map(|record| Example::new(record, shape)) {
        forward.run(Scalar, network, &example, &mut sums);
        let of_head = &mut moments[usize::from(example.head) * shape.width..];
        for (moments, &value) in of_head.iter_mut().zip(forward.activations.as_flattened()) {
            moments.count += 1.0;
            moments.sum += f64::from(value);
            moments.squares += f64::from(value).powi(2);
        }
    }
    moments
}
