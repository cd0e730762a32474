include "seapearl_segment.mzn";

% A piece without width is only its first point.
predicate fzn_piecewise_linear_non_continuous_reif(var float: x, var float: y, array[int] of float: x_start,
    array[int] of float: x_end, array[int] of float: y_start, array[int] of float: y_end, var bool: b) =
  b <-> exists(i in index_set(x_start))(
    seapearl_on_segment(x, y, x_start[i], y_start[i], x_end[i], if x_start[i] = x_end[i] then y_start[i] else y_end[i] endif)
  );
