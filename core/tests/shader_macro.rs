//! `shader!` is given many items, with long signatures.

use rastrum_core::lanes::Lanes;

macro_rules! steps {
    ($($name:ident)*) => {
        rastrum_core::shader! {
            $(
                /// Adds the sum of the others to the first.
                fn $name<L>(first: L, [a, b]: [L; 2], c: &L) -> Option<L>
                where
                    L: Lanes<Scalar = f32> + Copy + Send + Sync,
                {
                    Some(first + a + b + *c)
                }
            )*

            struct Chain;

            impl Chain {
                const STEP: f32 = 1.0;

                fn run<L: Lanes<Scalar = f32>>(&self, mut value: L) -> Option<L> {
                    let step = L::splat(Self::STEP);
                    $(value = $name(value, [step; 2], &step)?;)*
                    Some(value)
                }
            }
        }
    };
}
steps!(a b c d e f g h i j k l m n o p q r s t u v w x y z);

#[test]
fn two_dozen_functions_stay_within_the_recursion_limit() {
    assert_eq!(Chain.run(0.0), Some(26.0 * 3.0));
}
