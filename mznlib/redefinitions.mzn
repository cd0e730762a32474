% MiniZinc includes this file in every model.

include "seapearl_clause.mzn";
include "seapearl_sets.mzn";

% The standard library cannot reify iffall without this.
predicate array_bool_xor_reif(array[int] of var bool: xs, var bool: b);
