include "fzn_alldifferent_except_reif.mzn";
include "fzn_nvalue_reif.mzn";

predicate fzn_all_different_int_imp(array[int] of var int: xs, var bool: b) = fzn_alldifferent_except_imp(xs, {}, b);

predicate fzn_all_different_int_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) > seapearl_most_paired() /\ seapearl_bounded(xs) then
    fzn_nvalue_reif(length(xs), xs, b) /\ seapearl_differ_if(xs, {}, b)
  else
    fzn_alldifferent_except_reif(xs, {}, b)
  endif;
