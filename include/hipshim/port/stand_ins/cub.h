/* Stands in for one of CUB's headers. */
#include <hipcub/hipcub.hpp>
