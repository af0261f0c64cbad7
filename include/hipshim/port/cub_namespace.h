/* An alias, because `namespace cub { using namespace hipcub; }` clashes with a source's own alias. */
namespace hipcub
{
}
namespace cub = hipcub;
