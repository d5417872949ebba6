from boardlab.lazy import spare_a_slow_import

spare_a_slow_import()
