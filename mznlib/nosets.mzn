% Hides the standard file of this name, which would define every set constraint a second time.

include "seapearl_sets.mzn";

% The standard file also gives a model the Booleans of a set, indexed by value.
function array[int] of var bool: set2bools(var set of int: s) :: promise_total :: no_cse =
  set2bools(s, ub(s));

function array[int] of var bool: set2bools(var set of int: s, set of int: values) :: promise_total :: no_cse =
  let {
    set of int: span = if card(values) = 0 then 1..0 else min(values)..max(values) endif;
  } in array1d(span, [if i in values then seapearl_holds(s, {i})[1] else false endif | i in span]);
