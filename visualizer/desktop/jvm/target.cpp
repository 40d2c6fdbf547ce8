#include "visualizer/desktop/jvm/target.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "visualizer/text/jvm_words.hpp"

namespace highwater::desktop {
namespace {

std::string proc_text(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(text).str();
}

/// The last word of that line of /proc/PID/status, but the first of a state.
std::string status_value(const std::string& status, const std::string& key) {
    const std::size_t start = status.find('\n' + key + ":\t");
    if (start == std::string::npos) {
        return "0";
    }
    const std::string line = status.substr(start + 1, status.find('\n', start + 1) - start - 1);
    const std::string value = line.substr(line.rfind('\t') + 1);
    return value.substr(0, value.find(' '));
}

void refuse_if(bool is_so, const std::string& reason) {
    if (is_so) {
        throw std::runtime_error(reason);
    }
}

}  // namespace

bool names_a_process(const std::string& argument) {
    std::error_code ignored;
    return !argument.empty() && argument.find_first_not_of("0123456789") == std::string::npos &&
           !std::filesystem::exists(std::filesystem::symlink_status(argument, ignored));
}

Target ready_jvm(const std::string& id) {
    namespace said = words::jvm;
    const std::filesystem::path folder = "/proc/" + id;
    const std::string status = proc_text(folder / "status");
    struct stat owner {};
    refuse_if(status.empty() || ::stat(folder.c_str(), &owner) != 0, said::no_such_process(id));
    refuse_if(::geteuid() != 0 && ::geteuid() != owner.st_uid, said::of_another_user(id));
    const std::string process = status_value(status, "Tgid");
    refuse_if(process != id, said::is_a_thread(id, process));

    const std::string maps = proc_text(folder / "maps");
    refuse_if(
        maps.find("/libjvm.so") == std::string::npos || maps.find("/libj9vm") != std::string::npos,
        said::is_no_jvm(id));
    refuse_if(status_value(status, "State").find_first_of("TtZ") != std::string::npos,
              said::is_stopped(id));
    const std::string flags = proc_text(folder / "cmdline") + proc_text(folder / "environ");
    for (const char* flag : {"-XX:+DisableAttachMechanism", "-XX:-EnableDynamicAgentLoading"}) {
        refuse_if(flags.find(flag) != std::string::npos, said::forbids_attaching(id, flag));
    }
    // With -Xrs a JVM catches nothing, but listens from the start, and then no signal is sent.
    const Target target{id, folder / "root/tmp", owner.st_uid};
    std::error_code ignored;
    const bool catches_it =
        (std::stoull(status_value(status, "SigCgt"), nullptr, 16) >> (SIGQUIT - 1) & 1U) != 0;
    refuse_if(!catches_it &&
                  !is_socket(target.tmp / (".java_pid" + status_value(status, "NSpid")), ignored),
              said::is_not_ready(id));
    return target;
}

}  // namespace highwater::desktop
