include "seapearl_lex.mzn";

predicate fzn_lex_less_int(
  array[int] of var int: xs :: promise_ctx_antitone,
  array[int] of var int: ys :: promise_ctx_monotone
) = seapearl_lex_int(array1d(xs), array1d(ys), true);
