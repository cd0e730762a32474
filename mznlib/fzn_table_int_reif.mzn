include "fzn_table_int.mzn";
include "seapearl_switch.mzn";

% One more row stands for a false b. It has a value of its own, which keeps this domain consistent.
predicate fzn_table_int_imp(array[int] of var int: xs, array[int, int] of int: tuples, var bool: b) =
  if length(tuples) = 0 then
    b -> card(index_set_1of2(tuples)) > 0
  else
    let { int: spare = min(tuples) - 1 } in
    seapearl_table_int([seapearl_switch(b, x, spare) | x in xs], array1d(tuples) ++ [spare | x in xs]) /\
    forall(x in xs)(b -> x > spare)
  endif;

predicate fzn_table_int_reif(array[int] of var int: xs, array[int, int] of int: tuples, var bool: b) =
  fzn_table_int_imp(xs, tuples, b) /\
  forall(row in index_set_1of2(tuples))(b \/ exists(i in index_set(xs))(xs[i] != tuples[row, i]));
