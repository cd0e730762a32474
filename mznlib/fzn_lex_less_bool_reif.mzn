include "seapearl_lex.mzn";

predicate fzn_lex_less_bool_reif(array[int] of var bool: xs, array[int] of var bool: ys, var bool: c) =
  seapearl_lex_bool_if(xs, ys, true, c) /\ seapearl_lex_bool_if(ys, xs, false, not c);
