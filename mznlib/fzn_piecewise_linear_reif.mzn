include "seapearl_segment.mzn";

predicate fzn_piecewise_linear_reif(var float: x, var float: y, array[int] of float: x_knot, array[int] of float: y_knot,
    var bool: b) =
  b <-> exists(i in index_set(x_knot) where i + 1 in index_set(x_knot))(
    seapearl_on_segment(x, y, x_knot[i], y_knot[i], x_knot[i + 1], y_knot[i + 1])
  );
