include "seapearl_lex.mzn";

predicate fzn_lex_lesseq_bool(
  array[int] of var bool: xs :: promise_ctx_antitone,
  array[int] of var bool: ys :: promise_ctx_monotone
) = seapearl_lex_bool(array1d(xs), array1d(ys), false);
