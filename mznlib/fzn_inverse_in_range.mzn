include "fzn_inverse.mzn";
include "seapearl_switch.mzn";

% The items of both arrays are numbered in one row, where each points to its partner, or else to itself.
predicate fzn_inverse_in_range(array[int] of var int: xs, array[int] of var int: ys) =
  if length(xs) = 0 \/ length(ys) = 0 then true
  else
    let {
      array[int] of var int: partner = seapearl_partners(array1d(xs), 0, index_set(ys), length(xs)) ++
                                       seapearl_partners(array1d(ys), length(xs), index_set(xs), 0);
    } in
    fzn_inverse(partner, partner) /\
    % This is implied, but a search without it has to refute a pigeonhole problem.
    sum(x in xs)(x in index_set(ys)) = sum(y in ys)(y in index_set(xs))
  endif;

function array[int] of var int: seapearl_partners(array[int] of var int: xs, int: own_offset, set of int: targets,
                                                  int: target_offset) :: no_cse =
  [seapearl_switch(xs[i] in targets, xs[i] - min(targets) + 1 + target_offset, own_offset + i) | i in index_set(xs)];
