# Script: writes OUTPUT, a source file whose FUNCTION returns the text of each file named in LIST under its path
# relative to ROOT.
file(READ ${LIST} files)
string(STRIP "${files}" files)
set(entries "")
foreach(path IN LISTS files)
  file(READ ${path} text)
  file(RELATIVE_PATH name ${ROOT} ${path})
  string(APPEND entries "        EmbeddedFile{\"${name}\", R\"roofcast(${text})roofcast\"sv},\n")
endforeach()
list(LENGTH files count)
file(WRITE ${OUTPUT} "#include \"base/embedded_files.hpp\"

#include <array>

namespace roofcast {
using namespace std::string_view_literals;  // Counting a long text would pass the limit of constant evaluation.
std::span<const EmbeddedFile> ${FUNCTION}() {
    static constexpr std::array<EmbeddedFile, ${count}> files{
${entries}    };
    return files;
}
}
")
