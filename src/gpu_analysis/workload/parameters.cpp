#include "gpu_analysis/workload/parameters.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "expr/formula_parser.hpp"
#include "gpu_analysis/walk/arithmetic.hpp"
#include "gpu_analysis/walk/grid.hpp"

namespace roofcast::gpu {
namespace {

using Kind = KernelParameter::Kind;

bool reads(const Code& code, Special which, Index axis) {
  return std::ranges::any_of(code.slots, [&](const Slot& slot) {
    return slot.kind == Slot::special && slot.which == which && slot.dimension == axis && !slot.readers.empty();
  });
}

/// The 16 of `blockIdx.x * 16 + threadIdx.x`, or zero.
Word tile_size(const Code& code, Index axis) {
  const auto is = [&](Index slot, Special which) {
    for (int steps = 0; steps < 3 && code.writer(slot) != nullptr; ++steps) {
      if (code.writer(slot)->op == Op::move || code.writer(slot)->op == Op::convert)
        slot = code.writer(slot)->sources[0];
    }
    return code.slots[slot].kind == Slot::special && code.slots[slot].which == which &&
           code.slots[slot].dimension == axis;
  };
  for (const Instruction& sum : code.instructions) {
    if (sum.op != Op::add && sum.op != Op::bit_or && sum.op != Op::multiply_add) continue;
    for (Index thread = 0; thread < sum.sources.size(); ++thread) {
      const Instruction* product = thread == 2 ? &sum : (thread < 2 ? code.writer(sum.sources[1 - thread]) : nullptr);
      if (product == nullptr || product->sources.size() < 2 || !is(sum.sources[thread], Special::thread)) continue;
      const Word factor = code.slots[product->sources[1]].value;
      if (is(product->sources[0], Special::block))
        return product->op == Op::shift_left ? Word{1} << (factor % 64) : factor;
    }
  }
  return 0;
}

/// What the code shows of its block, else the usual shape for its number of axes.
Extent usual_block(const Code& code, const ptx::Function& entry) {
  Extent block{1, 1, 1};
  if (!entry.required_block.empty()) {
    std::copy_n(entry.required_block.begin(), std::min(entry.required_block.size(), block.size()), block.begin());
    return block;
  }
  const auto used = [&](Index axis) { return reads(code, Special::thread, axis); };
  block = used(2) ? Extent{8, 8, 4} : (used(1) ? Extent{16, 16, 1} : Extent{256, 1, 1});
  Extent shown = block;
  for (Index axis = 0; axis < block.size(); ++axis) {
    const Word tile = reads(code, Special::block_size, axis) ? 0 : tile_size(code, axis);
    if (tile > 0 && tile <= most_lanes) shown[axis] = static_cast<std::int64_t>(tile);
  }
  if (volume(shown) <= most_lanes) block = shown;
  if (!used(1) && !used(2) && !entry.largest_block.empty()) block[0] = std::clamp(entry.largest_block[0], 1, 1024);
  return block;
}

/// Loaded numbers lie between 0.25 and 0.75. An argument that is named as a bound or a tolerance suits them.
double made_up_real(const std::string& name, Word seed) {
  const auto mentions = [text = to_lower(name)](std::string_view words) {
    return std::ranges::any_of(split(words), [&](std::string_view word) { return text.find(word) != text.npos; });
  };
  if (mentions("eps tol")) return 1e-6;
  if (mentions("min lower")) return 0.25;
  return mentions("max upper") ? 0.75 : 0.25 + 0.5 * random_share(seed);
}

std::int64_t extent_of(const Values& values, const std::string& name, double most) {
  const auto found = values.find(name);
  const double value = found == values.end() ? 1 : found->second;
  if (!(value >= 1 && value <= most) || value != std::floor(value)) {
    throw InputError(fmt::format("{}: {} is not a whole number from 1 to {:.0f}", name, number_text(value), most));
  }
  return static_cast<std::int64_t>(value);
}

Guesses guesses_in(const Values& values, const std::map<Index, std::string>& regions) {
  Guesses guesses;
  for (const auto& [name, value] : values) {
    const std::optional<double> number = to_number(std::string_view(name).substr(name.find('_') + 1));
    const int line = static_cast<int>(std::clamp(number.value_or(0), 0.0, 1e9));
    if (name == "row_length") guesses.row_length = std::min(value, 1e9);
    if (number && name.starts_with("branch_")) guesses.chances[line] = value;
    if (number && name.starts_with("trips_")) guesses.trips[line] = std::min(value, 1e15);
    for (const auto& [region, array] : regions) {
      if (name == array + "_elements") guesses.elements[region] = std::min(value, 1e12);
      if (name == array + "_locality") guesses.locality[region] = value;
    }
  }
  return guesses;
}

}  // namespace

std::optional<double> evaluate_formula(const std::string& formula, const Values& values,
                                       std::set<std::string>* lacking) {
  formula::Graph graph;
  const auto resolve = [&](std::string_view name, int /*depth*/) {
    const auto found = values.find(name);
    if (found != values.end()) return graph.constant(found->second);
    if (lacking != nullptr) lacking->emplace(name);
    return graph.input(0);
  };
  const formula::Step step = graph[formula::parse(formula, {.key = "the launch"}, resolve, graph)];
  return step.op == formula::Op::constant ? std::optional(step.value()) : std::nullopt;
}

Signature::Signature(const CompiledSource& source, const ptx::Function& entry, const Code& code)
    : code_(code), registers_(source.resources.registers > 0 ? source.resources.registers : Launch().registers) {
  add_shape(source.launch, entry);
  add_arguments(source, entry);
  add_guesses();
  std::ranges::stable_sort(parameters, {}, &KernelParameter::kind);
}

KernelParameter* Signature::find(std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &KernelParameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

std::string Signature::add(KernelParameter parameter) {
  const auto taken = [&](const std::string& name) {
    const auto reserved = split("min max ceil floor sqrt log2 abs mod gcd if word ranks");
    return std::ranges::count(reserved, name) > 0 || find(name) != nullptr;
  };
  if (!formula::is_name(parameter.name)) parameter.name = "value";
  while (taken(parameter.name)) parameter.name += '_';
  parameters.push_back(parameter);
  return parameter.name;
}

void Signature::add_shape(const LaunchShape& shape, const ptx::Function& entry) {
  const Extent usual = usual_block(code_, entry);
  for (Index axis = 0; axis < usual.size(); ++axis) {
    const std::string& written = shape.block[axis];
    add({block_names[axis], "threads of a block", Kind::block, written.empty() ? std::to_string(usual[axis]) : written,
         true, reads(code_, Special::block_size, axis) && entry.required_block.empty()});
  }
  for (Index axis = 0; axis < usual.size(); ++axis) {
    std::string blocks = shape.grid[axis].empty() && !reads(code_, Special::block, axis) ? "1" : shape.grid[axis];
    // A grid that the file works out for its own block keeps its threads if the block is another.
    const bool for_one_block =
        blocks.find(block_names[axis]) == std::string::npos && !evaluate_formula(blocks.empty() ? "0" : blocks, {});
    if (for_one_block && find(block_names[axis])->adaptable && !shape.block[axis].empty() &&
        reads(code_, Special::thread, axis)) {
      blocks = fmt::format("ceil(({}) * ({}) / {})", blocks, shape.block[axis], block_names[axis]);
    }
    add({grid_names[axis], "blocks of the grid", Kind::grid, blocks, true, reads(code_, Special::grid_size, axis)});
  }
  add({shared_name, "for each block; 0 is as much as the kernel uses", Kind::shared, shape.dynamic_shared_bytes});
}

void Signature::add_arguments(const CompiledSource& source, const ptx::Function& entry) {
  std::map<std::pair<Index, std::int64_t>, std::string> names;
  std::vector<Argument> arguments = source.arguments;
  arguments.resize(entry.parameters.size(), {.kind = Argument::Kind::aggregate});
  for (Index index = 0; index < arguments.size(); ++index) {
    Argument& argument = arguments[index];
    const ptx::Variable& declared = entry.parameters[index];
    const bool scalar =
        index >= source.arguments.size() && !declared.is_array && declared.bytes < 8 && !declared.type.starts_with('f');
    if (argument.name.empty()) argument.name = fmt::format("param_{}", index);
    if (argument.kind == Argument::Kind::integer || scalar)
      names[{index, 0}] = add({argument.name, "an argument", Kind::size, argument.value});
    for (const Argument::Member& member : argument.members) {
      if (member.kind == Argument::Kind::integer)
        names[{index, member.offset}] = add({member.name, "a member of an argument"});
    }
  }
  for (Index region = 0; region < code_.regions.size(); ++region) region_names_[region] = code_.regions[region].name;

  Word next_shared = static_cast<Word>(code_.shared_bytes);
  for (const Input& input : code_.inputs) {
    Binding& binding = bindings_.emplace_back(Binding{.value = region_base(input.region)});
    if (input.parameter == none) {
      if (input.role == Role::pointer || input.role == Role::unused) continue;
      const Region& variable = code_.regions[input.region];
      Word initial = 0;
      std::copy_n(variable.initial.begin(), std::min(variable.initial.size(), sizeof initial),
                  reinterpret_cast<std::uint8_t*>(&initial));
      binding.name = add({variable.name, "a variable on the device", Kind::size,
                          initial > 0 ? std::to_string(initial) : "", true, true});
      continue;
    }
    const Argument& argument = arguments[input.parameter];
    const auto member = std::ranges::find(argument.members, input.offset, &Argument::Member::offset);
    const bool listed = member != argument.members.end();
    const Argument::Kind kind = listed ? member->kind : argument.kind;
    const bool whole = !entry.parameters[input.parameter].is_array;
    const std::string name =
        listed ? member->name : (whole ? argument.name : fmt::format("{}_{}", argument.name, input.offset));
    region_names_[input.region] = name;
    if (const auto named = names.find({input.parameter, input.offset}); named != names.end()) {
      binding.name = named->second;
    } else if (kind == Argument::Kind::shared_pointer) {
      binding.value = std::exchange(next_shared, next_shared + 8 * most_lanes);
    } else if (kind == Argument::Kind::real || input.role == Role::real) {
      binding.value = real_bits(made_up_real(name, bindings_.size()), input.type);
    } else if (kind == Argument::Kind::aggregate && input.role != Role::pointer && input.role != Role::unused) {
      binding.name = add({name, "an argument"});
    }
    if (!binding.name.empty() && input.role != Role::unused) find(binding.name)->needed = true;
  }
}

void Signature::add_guesses() {
  const auto guess = [&](const std::string& name, const std::string& description, double usual) {
    if (formula::is_name(name) && find(name) == nullptr)
      add({name, description, Kind::guess, number_text(usual), true});
  };
  for (const Instruction& load : code_.instructions) {
    if (!load.accesses_memory()) continue;
    if (load.role == Role::count || load.role == Role::offset)
      guess("row_length", "mean length of a loop whose bounds are read from an array", Guesses::usual_row_length);
    if (load.role != Role::index || load.table == none || region_names_[load.table].empty()) continue;
    guess(region_names_[load.table] + "_elements", "elements that its indices range over; 0 is one for each thread", 0);
    guess(region_names_[load.table] + "_locality", "share of its indices that follow their neighbour's", 0);
  }
}

void Signature::leave_out_axes(const std::set<std::string>& stated) {
  const auto is_stated = [&](const std::string& name) { return stated.contains(name); };
  const bool grid = std::ranges::any_of(grid_names, is_stated);
  const bool block = std::ranges::any_of(block_names, is_stated);
  const auto leave_out = [&](const std::string& name) {
    if (is_stated(name)) return;
    find(name)->usual = "1";
    find(name)->adaptable = false;
  };
  for (Index axis = 0; axis < grid_names.size(); ++axis) {
    if (grid) leave_out(grid_names[axis]);
    if (block && (grid || !reads(code_, Special::thread, axis))) leave_out(block_names[axis]);
  }
}

std::set<std::string> Signature::lacking(const Values& known) const {
  std::set<std::string> wanted;
  for (const KernelParameter& parameter : parameters) {
    if (parameter.needed) wanted.insert(parameter.name);
  }
  std::set<std::string> without;
  for (std::size_t size = 0; size != wanted.size();) {
    size = wanted.size();
    for (const KernelParameter& parameter : parameters) {
      if (!wanted.contains(parameter.name) || known.contains(parameter.name)) continue;
      if (!parameter.usual.empty()) evaluate_formula(parameter.usual, {}, &wanted);
      if (parameter.usual.empty() && parameter.kind == Kind::size) without.insert(parameter.name);
    }
  }
  return without;
}

Values Signature::completed(Values values) const {
  for (std::size_t size = none; size != values.size();) {
    size = values.size();
    for (const KernelParameter& parameter : parameters) {
      if (values.contains(parameter.name) || parameter.usual.empty()) continue;
      const std::optional<double> value = evaluate_formula(parameter.usual, values);
      const bool extent = parameter.kind == Kind::block || parameter.kind == Kind::grid;
      if (value) values[parameter.name] = extent ? std::max(std::floor(*value), 1.0) : *value;
    }
  }
  return values;
}

Launch Signature::launch(const Values& values) const {
  Launch launch{.registers = registers_, .guesses = guesses_in(values, region_names_)};
  for (Index index = 0; index < bindings_.size(); ++index) {
    const Binding& binding = bindings_[index];
    const auto found = values.find(binding.name);
    const double value = found == values.end() ? 0 : std::floor(found->second);
    const Input& input = code_.inputs[index];
    if (!(std::abs(value) < std::ldexp(1, std::min(8 * input.type.bytes, 63))) && input.role != Role::unused) {
      throw InputError(fmt::format("{}: {} does not fit the argument's {} bits", binding.name, number_text(value),
                                   8 * input.type.bytes));
    }
    launch.inputs.push_back(binding.name.empty() || input.role == Role::unused
                                ? binding.value
                                : static_cast<Word>(static_cast<std::int64_t>(value)));
  }
  for (Index axis = 0; axis < block_names.size(); ++axis)
    launch.block[axis] = extent_of(values, block_names[axis], most_lanes);
  if (volume(launch.block) > most_lanes)
    throw InputError(fmt::format("a block has at most {} threads, not {}", most_lanes, volume(launch.block)));
  for (Index axis = 0; axis < grid_names.size(); ++axis) {
    launch.grid[axis] = values.contains(grid_names[axis]) ? extent_of(values, grid_names[axis], 0x1p31 - 1)
                                                          : covering_blocks(code_, launch, axis).value_or(1);
  }
  return launch;
}

}  // namespace roofcast::gpu
