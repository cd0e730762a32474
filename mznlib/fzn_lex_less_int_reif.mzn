include "seapearl_lex.mzn";

predicate fzn_lex_less_int_reif(array[int] of var int: xs, array[int] of var int: ys, var bool: c) =
  seapearl_lex_int_if(xs, ys, true, c) /\ seapearl_lex_int_if(ys, xs, false, not c);
