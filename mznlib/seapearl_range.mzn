include "fzn_global_cardinality_reif.mzn";
include "seapearl_switch.mzn";

% Whether the items at the positions in domain take exactly the values in image.
predicate seapearl_range(array[int] of var int: xs, var set of int: domain, var set of int: image) =
  forall(i in ub(domain))(i in domain -> xs[i] in image) /\
  if card(ub(image)) = 0 then true
  else
    let {
      array[int] of int: values = [v | v in ub(image)];
      array[int] of var int: chosen = [seapearl_switch(i in domain, xs[i], values[1] - 1) | i in ub(domain)];
      array[int] of var int: takers = seapearl_counts(chosen, values);
    } in forall(k in index_set(values))(values[k] in image -> takers[k] > 0)
  endif;
