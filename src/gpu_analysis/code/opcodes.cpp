#include "gpu_analysis/code/opcodes.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace roofcast::gpu {
namespace {

using Words = std::vector<std::string_view>;

struct Family {
  Op op;
  std::size_t sources;
  bool has_result;
  std::string_view names;
};

const Family* family_of(std::string_view name) {
  using enum Op;
  // clang-format off
  static constexpr std::array<Family, 61> families{{
      {move, 1, true, "mov mapa"}, {convert, 1, true, "cvt"}, {to_generic, 1, true, "cvta"},
      {is_space, 1, true, "isspacep"}, {add, 2, true, "add addc"}, {subtract, 2, true, "sub subc"},
      {multiply, 2, true, "mul mul24"}, {multiply_add, 3, true, "mad mad24 madc fma"}, {divide, 2, true, "div"},
      {remainder, 2, true, "rem"}, {negate, 1, true, "neg"}, {absolute, 1, true, "abs"}, {minimum, 2, true, "min"},
      {maximum, 2, true, "max"}, {copy_sign, 2, true, "copysign"}, {bit_and, 2, true, "and"}, {bit_or, 2, true, "or"},
      {bit_xor, 2, true, "xor"}, {bit_not, 1, true, "not"}, {logic3, 4, true, "lop3"}, {shift_left, 2, true, "shl"},
      {shift_right, 2, true, "shr"}, {funnel_right, 3, true, "shf"}, {extract, 3, true, "bfe"},
      {insert, 4, true, "bfi"}, {permute, 3, true, "prmt"}, {count_ones, 1, true, "popc"},
      {leading_zeros, 1, true, "clz"}, {highest_bit, 1, true, "bfind"}, {reverse_bits, 1, true, "brev"},
      {compare, 2, true, "setp set"}, {select, 3, true, "selp"}, {reciprocal, 1, true, "rcp"}, {root, 1, true, "sqrt"},
      {inverse_root, 1, true, "rsqrt"}, {exp2, 1, true, "ex2"}, {log2, 1, true, "lg2"}, {sine, 1, true, "sin"},
      {cosine, 1, true, "cos"}, {tanh, 1, true, "tanh"}, {shuffle, 3, true, "shfl"}, {vote, 1, true, "vote"},
      {active_mask, 0, true, "activemask"}, {warp_reduce, 1, true, "redux match movmatrix"},
      {barrier, 0, false, "bar barrier"}, {fence, 0, false, "membar fence"}, {succeed, 0, true, "elect"},
      {matrix, 0, true, "mma wgmma"}, {load, 1, true, "ld ldu ldmatrix wmma"}, {store, 2, false, "st stmatrix"},
      {atomic, 2, true, "atom"}, {atomic, 2, false, "red"}, {copy, 0, false, "cp"},
      {texture, 1, true, "tex tld4 suld"}, {store, 2, false, "sust sured"}, {branch, 1, false, "bra brx"},
      {exit, 0, false, "exit ret"}, {trap, 0, false, "trap brkpt"},
      {other, 0, true, "cnot slct testp sad dp2a dp4a fns bmsk szext txq suq istypep alloca stacksave createpolicy "
                       "getctarank vadd vsub vabsdiff vmin vmax vshl vshr vmad vset vadd2 vsub2 vavrg2 vabsdiff2 vmin2 "
                       "vmax2 vset2 vadd4 vsub4 vavrg4 vabsdiff4 vmin4 vmax4 vset4"},
      {other, 0, false, "mbarrier prefetch prefetchu nanosleep applypriority discard stackrestore pmevent setmaxnreg "
                        "griddepcontrol tensormap multimem tcgen05 clusterlaunchcontrol"},
      {nothing, 0, false, "call"}}};
  // clang-format on
  static const std::map<std::string_view, const Family*> by_name = [] {
    std::map<std::string_view, const Family*> names;
    for (const Family& family : families) {
      for (const std::string_view word : split(family.names)) names[word] = &family;
    }
    return names;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

std::uint32_t flags_of(std::string_view word, Op op) {
  using namespace flag;
  static const std::map<std::string_view, std::uint32_t> orders{
      {"eq", equal},   {"ne", less | greater},  {"lt", less},       {"le", less | equal},
      {"gt", greater}, {"ge", greater | equal}, {"lo", less},       {"ls", less | equal},
      {"hi", greater}, {"hs", greater | equal}, {"nan", unordered}, {"num", less | equal | greater}};
  // clang-format off
  static const std::map<std::string_view, std::uint32_t> others{
      {"hi", high}, {"wide", wide}, {"sat", saturate}, {"approx", approximate}, {"full", approximate}, {"ftz", flush},
      {"rn", rounded}, {"rz", rounded}, {"rm", rounded | down}, {"rp", rounded | up}, {"rzi", whole},
      {"rni", whole | nearest}, {"rmi", whole | down}, {"rpi", whole | up}, {"up", up}, {"down", down},
      {"bfly", crosswise}, {"all", all}, {"uni", all}, {"any", any}, {"nc", read_only}, {"cg", past_l1},
      {"cv", past_l1}, {"volatile", in_order | past_l1}, {"acquire", in_order | past_l1},
      {"relaxed", in_order | past_l1}, {"cas", swap_if}, {"shiftamt", from_top}, {"warp", warp_only}};
  // clang-format on
  const bool or_unordered = op == Op::compare && word.size() == 3 && word.ends_with('u');
  const auto& table = op == Op::compare ? orders : others;
  const auto found = table.find(or_unordered ? word.substr(0, 2) : word);
  return found == table.end() ? 0 : found->second | (or_unordered ? unordered : 0);
}

bool has_word(const Words& words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

/// The m, n and k of a modifier such as m16n8k8.
std::array<int, 3> matrix_shape(const Words& words) {
  std::array<int, 3> shape{8, 8, 8};
  for (const std::string_view word : words) {
    if (word.size() < 4 || word[0] != 'm' || !is_digit(word[1])) continue;
    const Words numbers = split(word, "mnk");
    for (std::size_t index = 0; index < std::min(numbers.size(), shape.size()); ++index) {
      shape[index] = static_cast<int>(std::clamp(to_number(numbers[index]).value_or(8), 1.0, 256.0));
    }
  }
  return shape;
}

void describe_product(const Words& words, Instruction& instruction) {
  const auto [m, n, k] = matrix_shape(words);
  // Four warps share a wgmma, and Volta's half-precision m8n8k4 is four products.
  const double products = words[0] == "wgmma" ? 0.25 : (m * n * k == 256 && !has_word(words, "f64") ? 4 : 1);
  Count unit = Count::matrix_fp16_flops;
  if (has_word(words, "s32") || has_word(words, "e4m3") || has_word(words, "e5m2")) unit = Count::matrix_int8_flops;
  if (has_word(words, "tf32")) unit = Count::matrix_tf32_flops;
  if (has_word(words, "f64")) unit = Count::matrix_fp64_flops;
  instruction.op = Op::matrix;
  instruction.cost[unit] = 2.0 * m * n * k * products;
}

void describe_fragment(const Words& words, Meaning& meaning) {
  Instruction& instruction = meaning.instruction;
  const auto [m, n, k] = matrix_shape(words);
  int rows = has_word(words, "b") ? k : m;
  int columns = has_word(words, "a") ? k : n;
  if (has_word(words, "col")) std::swap(rows, columns);
  instruction.tile = {rows, columns * instruction.type.bytes, instruction.type.bytes};
  instruction.bytes = 16;
  if (has_word(words, "store")) {
    instruction.op = Op::store;
    meaning.has_result = false;
  }
}

/// Instructions whose first word does not say what they do.
void refine(const Words& words, Meaning& meaning) {
  Instruction& instruction = meaning.instruction;
  const std::string_view name = words[0];
  const auto has = [&](std::string_view word) { return has_word(words, word); };
  const auto become = [&](Op op, bool has_result) {
    instruction.op = op;
    meaning.has_result = has_result;
  };
  if (name == "cvta" && has("to")) instruction.op = Op::from_generic;
  if (instruction.op == Op::fence && (has("gl") || has("gpu") || has("sys"))) instruction.flags |= flag::past_l1;
  if (name == "shf" && has("l")) instruction.op = Op::funnel_left;
  if (name == "ldu" || name == "tex" || name == "tld4") instruction.flags |= flag::read_only;
  if (name == "mbarrier" && (has("try_wait") || has("test_wait"))) become(Op::succeed, true);
  if (name == "cp" && has("bulk") && has("global") && !has("tensor") && !has("prefetch")) {
    // The destination's space is named first.
    const auto shared = std::ranges::find_if(words, [](std::string_view word) { return word.starts_with("shared"); });
    if (std::ranges::find(words, "global") < shared) become(Op::store, false);
    instruction.flags |= flag::bulk | flag::past_l1;
    meaning.sources = 3;
  } else if (name == "cp" && (has("bulk") || !has("global"))) {
    become(has("wait_group") || has("wait_all") ? Op::fence : Op::other, false);
  }
  meaning.unknown_work = name == "tcgen05" || name == "multimem" || (has("tensor") && !has("prefetch"));
  if (name == "wgmma" && !has("mma_async")) become(Op::other, false);
  if (instruction.op == Op::copy) meaning.sources = 3;
  if (instruction.op == Op::barrier && has("red")) meaning.has_result = true;
  if (instruction.op == Op::matrix || (name == "wmma" && has("mma"))) {
    describe_product(words, instruction);
  } else if (name == "wmma") {
    describe_fragment(words, meaning);
  } else if (name == "ldmatrix" || name == "stmatrix") {
    instruction.bytes = 16;
    instruction.lanes = has("x4") ? 32 : (has("x2") ? 16 : 8);
  } else if (instruction.op == Op::texture) {
    instruction.bytes = 4;  // A texel's format is not in the code.
  } else if (instruction.op == Op::compare) {
    if (has("and")) meaning.combined_by = Op::bit_and;
    if (has("or")) meaning.combined_by = Op::bit_or;
    if (has("xor")) meaning.combined_by = Op::bit_xor;
    if (meaning.combined_by) meaning.sources = 3;
    if (name == "setp") instruction.type = type_named("pred");
  }
}

}  // namespace

Type type_named(std::string_view name) {
  Type type{.bytes = std::clamp(ptx::type_bytes(name), 1, 8), .packed = name.ends_with("x2")};
  if (name == "pred") {
    type.kind = Type::predicate;
  } else if (name == "f32" || name == "f64" || name == "tf32") {
    type.kind = Type::real;
  } else if (name.starts_with('f') || name.starts_with("bf") || name.starts_with('e')) {
    type.kind = Type::half;
  } else if (name.starts_with('s')) {
    type.kind = Type::signed_integer;
  }
  return type;
}

std::optional<Meaning> meaning_of(std::string_view opcode) {
  const Words words = split(opcode, ".");
  const Family* family = family_of(words.at(0));
  if (family == nullptr) return std::nullopt;
  Meaning meaning{.instruction = {.op = family->op}, .sources = family->sources, .has_result = family->has_result};
  Instruction& instruction = meaning.instruction;
  int types = 0;
  int elements = 1;
  for (const std::string_view word : words) {
    if (const int bytes = ptx::type_bytes(word); bytes > 0) {
      instruction.source_type = type_named(word);
      if (types++ == 0) instruction.type = instruction.source_type;
      instruction.bytes = bytes;
    }
    if (word == "v2" || word == "v4" || word == "v8") elements = word[1] - '0';
    if (word == "global") instruction.space = Space::global;
    if (word.starts_with("shared")) instruction.space = Space::shared;
    if (word == "local") instruction.space = Space::local;
    if (word == "const" || word.starts_with("param")) instruction.space = Space::constant;
    if (word.starts_with("param")) meaning.on_parameter = instruction.accesses_memory();
    instruction.flags |= flags_of(word, family->op);
  }
  instruction.bytes = std::clamp(instruction.bytes * elements, 1, 32);
  refine(words, meaning);
  return meaning;
}

}  // namespace roofcast::gpu
