include "fzn_table_int.mzn";
include "seapearl_switch.mzn";

% One more row stands for a false b. It has a value of its own, which keeps this domain consistent.
predicate seapearl_table_int_if(array[int] of var int: xs, array[int, int] of int: tuples, var bool: b) =
  if length(tuples) = 0 then
    b -> card(index_set_1of2(tuples)) > 0
  else
    let { int: spare = min(tuples) - 1 } in
    seapearl_table_int([seapearl_switch(b, x, spare) | x in xs], array1d(tuples) ++ [spare | x in xs]) /\
    forall(x in xs)(b -> x > spare)
  endif;

predicate fzn_table_int_imp(array[int] of var int: xs, array[int, int] of int: tuples, var bool: b) =
  if length(tuples) = 0 then b = (card(index_set_1of2(tuples)) > 0)
  else let { var bool: on } in seapearl_table_int_if(xs, tuples, on) /\ seapearl_table_int_truth(array1d(xs), array1d(tuples), on, b)
  endif;

predicate fzn_table_int_reif(array[int] of var int: xs, array[int, int] of int: tuples, var bool: b) =
  seapearl_table_int_if(xs, tuples, b) /\
  forall(row in index_set_1of2(tuples))(b \/ exists(i in index_set(xs))(xs[i] != tuples[row, i]));
