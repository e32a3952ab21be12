# Answers worked out from the fact tables.

exit_title:
  en: The process ended with {name}
  zh: 进程因 {name} 而结束
exit_signal:
  en: It received signal {number}, `{name}`.
  zh: 进程收到了信号 {number}（`{name}`）。
exit_status:
  en: "`{number}` is Windows' `{name}`."
  zh: "`{number}` 是 Windows 的 `{name}`。"

added_title:
  en: "{name} needs {package} {first} or later"
  zh: "{name} 需要 {package} {first} 或更高版本"
added:
  en: "{name} is first seen in {package} {first}, and is not in {before}."
  zh: "{name} 最早见于 {package} {first}，{before} 里还没有。"
returned_title:
  en: "{name} is missing from some releases of {package}"
  zh: "{package} 的部分版本没有 {name}"
returned:
  en: "{name} is in {package} {last}, is not found in {gone}, and is back in {first}."
  zh: "{package} {last} 里有 {name}，{gone} 里找不到，到 {first} 又恢复了。"
added_upgrade:
  en: "Upgrade {package}:"
  zh: 升级 {package}：
added_downgrade:
  en: If {package} has to stay as it is, install an older {between} from the same period instead.
  zh: 如果不能升级 {package}，请改装同一时期的旧版 {between}。
removed_title:
  en: "{name} is gone from {package} {gone} and later"
  zh: "{package} {gone} 及之后的版本没有 {name}"
removed:
  en: "{name} was last seen in {package} {last}, and is gone in {gone}."
  zh: "{name} 最后见于 {package} {last}，到 {gone} 已经没有了。"
removed_dynamic:
  en: "{name} was last seen in {package} {last}. The source of {gone} no longer defines it."
  zh: "{name} 最后见于 {package} {last}，{gone} 的源码里已不再定义它。"
removed_edit:
  en: Change the code to use what replaced it; look in the release notes of {gone}.
  zh: 请查阅 {gone} 的发布说明，把代码改成替代的写法。
removed_pin:
  en: "If that code is in an installed package, upgrade the package. To run the code unchanged, downgrade {package} to a release that has it:"
  zh: 如果这段代码在某个已安装的库里，请升级那个库。不想改代码的话，把 {package} 降级到仍然包含它的版本：
removed_upgrade:
  en: Upgrade {between} first, since a later release may have caught up.
  zh: 先升级 {between}，它的新版本可能已经适配。
removed_pin_between:
  en: "If that does not help, downgrade {package} to a release that has it:"
  zh: 如果仍然报错，请把 {package} 降级到仍然包含它的版本：
removed_python:
  en: An old release may need an older Python.
  zh: 旧版本可能需要较旧的 Python。
moved:
  en: "{name} is now at {home}."
  zh: "{name} 现在位于 {home}。"
succeeded:
  en: "{name} was replaced by {successor}."
  zh: "{name} 已被 {successor} 取代。"
keyword_moved:
  en: "{name} is now an argument of {home}."
  zh: "{name} 现在是 {home} 的参数。"
unread_between:
  en: I have no record of the releases in between.
  zh: 两者之间的版本我没有记录。
you_have:
  en: You have {version}.
  zh: 你的版本是 {version}。
you_have_older:
  en: So yours is older.
  zh: 可见你的版本更旧。
you_have_newer:
  en: So yours is past that point.
  zh: 可见你的版本已经在这之后。
asked_by_package:
  en: It is the installed {between}, not your own code, that uses it, and that {written_for}.
  zh: 用到它的是已安装的 {between}，不是你自己的代码；它{written_for}。
asked_by_script:
  en: The code at {place} {written_for}.
  zh: "{place} 处的代码{written_for}。"
written_for_older:
  en: was written for an older {package}
  zh: 是按旧版 {package} 写的
written_for_newer:
  en: was written for a newer {package}
  zh: 是按新版 {package} 写的
note_torch:
  en: Change torch, torchvision and torchaudio together, from the same index, so that they still match.
  zh: torch、torchvision 和 torchaudio 要从同一个源一起更换，保持版本配套。
note_keras:
  en: TensorFlow 2.16 and later need Keras 3. With those, get Keras 2 by installing `tf-keras` and setting `TF_USE_LEGACY_KERAS=1`.
  zh: TensorFlow 2.16 及以后的版本依赖 Keras 3；这种情况下要用 Keras 2，请安装 `tf-keras` 并设置 `TF_USE_LEGACY_KERAS=1`。
note_paddle:
  en: If you use the GPU build, the package is `paddlepaddle-gpu`.
  zh: 如果用的是 GPU 版，包名是 `paddlepaddle-gpu`。
note_tvm:
  en: A TVM from Git has to be built after you change its version.
  zh: 从 Git 获取的 TVM 在更换版本后需要重新编译。
check_version:
  en: "`python -m pip show {distribution}`"
  zh: "`python -m pip show {distribution}`"

present:
  en: "{name} is in {package} from {first} to {last}."
  zh: "{package} 从 {first} 到 {last} 都有 {name}。"
broken_title:
  en: The {package} that Python loaded may be hidden or damaged
  zh: Python 加载的 {package} 可能被遮蔽或已损坏
broken:
  en: This error usually means that a file or folder of yours named `{root}` hides the real package, that the install is incomplete or a build without this feature (such as a CPU-only one), or that another version is running.
  zh: 这个错误通常说明：你有一个名为 `{root}` 的文件或目录遮蔽了真正的包，或者安装不完整、所装的构建不含该功能（比如 CPU 版），或者实际运行的是另一个版本。
broken_mixed:
  en: It is {package}'s own code that asks for the missing name. That points to files from two versions, or to an upgrade made while Python was running.
  zh: 是 {package} 自己的代码在找这个缺失的名字。这通常是两个版本的文件混在了一起，或者在 Python 运行期间做了升级。
broken_look:
  en: "Restart Python or the notebook's kernel. Then, in the folder that you run from, see what gets loaded:"
  zh: 先重启 Python 或 notebook 内核，然后在运行脚本的目录下查看实际加载的是什么：
broken_fix:
  en: If the path is a file or folder of yours, rename it. If your {package} is years old, upgrade it. Otherwise uninstall {package}, delete what is left of its folder in `site-packages`, and install it again.
  zh: 如果路径是你自己的文件或目录，请改名。如果 {package} 是多年前的版本，请升级。否则请卸载 {package}，删掉它在 `site-packages` 里残留的目录，再重新安装。
unimported_title:
  en: "{name} may need an import of its own"
  zh: "{name} 可能需要单独导入"
unimported:
  en: "{name} is a submodule, and importing its package does not always load it."
  zh: "{name} 是子模块，只导入它所在的包不一定会加载它。"
unimported_fix:
  en: Add {statement} before its first use. If that import fails, post its error, which will name the real problem.
  zh: 在第一次使用之前加上 {statement}。如果这条导入报错，请把错误发出来，它会指出真正的问题。
never_title:
  en: I cannot find this name in {package}
  zh: 在 {package} 里找不到这个名字
never:
  en: I have not seen {name} in any of the releases of {package} that I know ({count}, from {first} to {last}).
  zh: 在我有记录的 {package} 版本里（{first} 到 {last}，共 {count} 个）都没有见过 {name}。
history_age:
  en: My record of {package} was made on {day} and ends at {last}; a later release may differ.
  zh: 我掌握的 {package} 记录生成于 {day}，只到 {last} 为止，之后的版本可能有变化。
never_dynamic:
  en: That module also makes names at run time, which I cannot see.
  zh: 这个模块还会在运行时生成一些名字，那些我看不到。
not_a_module:
  en: "{name} is a name inside its package, not a module that can be imported by that path. Write {statement}."
  zh: "{name} 是包里的一个名字，不能按这个路径当作模块导入。请写成 {statement}。"
never_near:
  en: "Names close to it: {names}."
  zh: 相近的名字有：{names}。
never_fix:
  en: Check the spelling and capitals. If they are right, the code was written for a fork or for a release that I do not know, so upgrade the package that uses the name, or reinstall {package} in the version that its README or requirements file names.
  zh: 请检查拼写和大小写。如果没有写错，说明代码是针对某个分支或我没有记录的版本写的，请升级用到它的那个库，或按它的 README、依赖文件重新安装对应版本的 {package}。

absent_title:
  en: "{module} is not installed in the Python that is running"
  zh: 当前运行的 Python 里没有安装 {module}
absent:
  en: The interpreter that runs your code cannot find `{module}`.
  zh: 运行代码的解释器找不到 `{module}`。
absent_provider:
  en: It comes from the package `{package}`.
  zh: 它由 `{package}` 这个包提供。
absent_needed_by:
  en: "{between} needs it."
  zh: "{between} 需要它。"
absent_install:
  en: "Install it with that same interpreter:"
  zh: 用同一个解释器安装：
absent_interpreter:
  en: "**Already installed?** Then it went into another environment. Compare `sys.executable`, printed from your script or notebook, with the paths below. Select that interpreter in your IDE, or use `%pip install` in the notebook and restart its kernel."
  zh: "**已经装过了？** 那就是装到了另一个环境里。请在脚本或 notebook 里打印 `sys.executable`，与下面命令输出的路径对比；然后在 IDE 里选对解释器，或在 notebook 里用 `%pip install` 安装并重启内核。"
module_title:
  en: Python cannot find a module
  zh: Python 找不到某个模块
module:
  en: "{name} is not on Python's search path. It is either part of the project that you are running, or a package that is not installed."
  zh: "{name} 不在 Python 的搜索路径里。它要么是你所运行项目的一部分，要么是一个没有安装的包。"
module_fix:
  en: |-
    - If the project has a file or folder of that name, run from the project's top folder with that folder on `PYTHONPATH`, or install the project with `python -m pip install -e .`. An empty folder may be a Git submodule that was not fetched.
    - Otherwise install the project's requirements. Do not guess a package from the import name: it may be somebody else's.
    - If it is installed, check that these name the same environment as your script's:
  zh: |-
    - 如果项目里有同名的文件或目录，请在项目根目录下运行并把根目录加入 `PYTHONPATH`，或用 `python -m pip install -e .` 安装项目。目录为空可能是 Git 子模块没有拉取。
    - 否则请安装项目列出的依赖。不要按导入名去猜包名，同名的包可能是别人的。
    - 如果已经装过，请确认下面两条命令指向的环境与运行脚本的一致：
module_also_package:
  en: If it is not the project's own, the usual package is `{package}`.
  zh: 如果它不是项目自带的，通常对应的包是 `{package}`。
uncompiled_title:
  en: A compiled extension is missing
  zh: 缺少编译出来的扩展模块
uncompiled:
  en: Going by its name, {name} is built from C++, CUDA or Cython. It was not built, or was built for another Python version, or a source folder hides the installed package.
  zh: 从名字看，{name} 是由 C++、CUDA 或 Cython 编译出来的。可能是没有编译，或是为另一个 Python 版本编译的，或者源码目录遮蔽了已安装的包。
uncompiled_fix:
  en: If you installed the package, run from outside its source folder. Otherwise run the project's build step in this environment (often `python -m pip install --no-build-isolation -e .` beside its `setup.py`), and post the first error if that fails.
  zh: 如果包已经安装，请离开它的源码目录再运行。否则请在当前环境里执行项目的编译步骤（通常是在 `setup.py` 所在目录运行 `python -m pip install --no-build-isolation -e .`）；如果失败，请把第一条错误发出来。
isolated_title:
  en: A package's build cannot see your installed packages
  zh: 构建某个包时看不到你已安装的包
isolated:
  en: pip builds from source in a temporary environment, and {name} is not in it even if you have it installed.
  zh: pip 从源码构建时使用临时环境，即使你已经装了 {name}，那里也没有。
isolated_fix:
  en: Install the missing package, `setuptools` and `wheel` first, then repeat the command with `--no-build-isolation`.
  zh: 先装好缺少的包以及 `setuptools` 和 `wheel`，再加上 `--no-build-isolation` 重新执行安装命令。
pickled_title:
  en: The file being loaded needs the code that saved it
  zh: 正在加载的文件依赖保存它时的代码
pickled:
  en: A pickled model or object stores only the names of its classes. This one refers to {name}, which cannot be imported here.
  zh: pickle 保存的模型或对象只记录类的名字。这个文件引用了 {name}，而当前环境导入不了它。
pickled_fix:
  en: Load it with the project or package version that saved it on `sys.path`. From there, save only the weights (the `state_dict`), which load anywhere.
  zh: 把保存它时所用的项目或对应版本的包放到 `sys.path` 里再加载。之后请只保存权重（`state_dict`），这样在哪里都能加载。
shadowed_title:
  en: A file of yours hides the {name} package
  zh: 你自己的文件遮蔽了 {name} 这个包
shadowed:
  en: Python looks in the script's own folder first, so it imported {file} instead of the installed package.
  zh: Python 会先在脚本所在目录里找模块，所以导入的是 {file}，而不是已安装的同名包。
shadowed_fix:
  en: Rename that file, delete the `__pycache__` folder beside it, and restart Python.
  zh: 给这个文件改名，删掉旁边的 `__pycache__` 目录，再重启 Python。
rare_title:
  en: The code and {package} are probably from different times
  zh: 代码与 {package} 很可能不是同一时期的
rare_came:
  en: "The name {name} is first seen in {package} {first}."
  zh: "{name} 这个名字最早见于 {package} {first}。"
rare_went:
  en: "The name {name} was last seen in {package} {last}."
  zh: "{name} 这个名字最后见于 {package} {last}。"
rare_downgrade:
  en: "Update the project, in case it has caught up. Otherwise downgrade {package} to a release that has it:"
  zh: "请先更新项目代码，它可能已经适配。否则请降级 {package} 到还有这个名字的版本："
rare_older_code:
  en: "The class or function that lacks {name} was probably written before {package} had it. Update the project or model that it comes from, or downgrade {package}:"
  zh: "缺少 {name} 的那个类或函数，多半是在 {package} 引入它之前写的。请更新它所属的项目或模型代码，或者降级 {package}："
rare_check:
  en: "If `python -m pip show {package}` gives a version below {first}, upgrade {package}:"
  zh: "如果 `python -m pip show {package}` 显示的版本低于 {first}，请升级 {package}："
rare_otherwise:
  en: Otherwise the project is the older side.
  zh: 否则就是项目这一方较旧。
broken_otherwise:
  en: If it is newer, restart Python, and reinstall the package if the error stays.
  zh: 如果不低于，请重启 Python；仍然报错就重装这个包。
upgrade_title:
  en: This began with a new release of {package}
  zh: 问题是换了新版 {package} 之后出现的
upgrade:
  en: Either that release of {package} has a fault, or it changed something that your code or saved files rely on.
  zh: 要么是这一版 {package} 自身有问题，要么是它改动了你的代码或已保存的文件所依赖的行为。
upgrade_back:
  en: "Downgrade {package}, and change nothing else:"
  zh: "请降级 {package}，其他都不要改："
upgrade_find:
  en: Downgrade {package} to the release that you had, and change nothing else. `python -m pip index versions {package}` lists them.
  zh: 请降级 {package} 到原来的版本，其他都不要改。`python -m pip index versions {package}` 可以列出所有版本。
upgrade_then:
  en: If that ends it, keep that version pinned until a later release of {package}, or of your project, mends it.
  zh: 如果问题消失，就先固定在这个版本，等 {package} 或你用的项目发布修复。
the_script:
  en: the code that you are running
  zh: 你运行的代码
skew_title:
  en: Two pieces of code are out of step
  zh: 两部分代码的版本不配套
skew:
  en: The installed {library} has no {name}, which {who} expects. Most likely they were written for different versions; I do not have this library's history to say which is the newer.
  zh: 已安装的 {library} 里没有 {name}，而{who}需要它。多半是两者的版本不配套；我没有这个库的历史记录，无法判断哪一个更新。
skew_fix_package:
  en: "Upgrade {who}, since a later release may have caught up. If it is the latest already, install the {library} that it was released with: downgrade {library} for an old {who}, and upgrade it for a new one."
  zh: "请先升级 {who}，新版本可能已经适配。如果它已是最新版，就安装与它同时期的 {library}：{who} 较旧就降级 {library}，较新就升级 {library}。"
skew_fix_script:
  en: "Install the version of {library} that the project's requirements name. If they name none, downgrade {library} to a release as old as the project's last commit; upgrade {library} only if the project is newer than your install."
  zh: "请安装项目依赖文件里指定的 {library} 版本。没有指定的话，就降级 {library} 到与项目最后一次提交同时期的版本；只有项目比你装的版本新时，才需要升级 {library}。"
skew_fix_down:
  en: "Your {library} is recent, so the code is probably the older of the two. Downgrade {library} to the version in the project's requirements, or to a release as old as its last commit."
  zh: "你的 {library} 是新版，所以多半是代码比它旧。请降级 {library} 到项目依赖文件指定的版本，或与项目最后一次提交同时期的版本。"
skew_fix_up:
  en: "The code follows current sources or docs, so your install is probably the older of the two. Upgrade {library}, from its repository if the name is not in a release yet. If yours is the latest already, use the version that the example names."
  zh: "这份代码来自最新的源码或文档，所以多半是你装的版本较旧。请升级 {library}；正式版里还没有的话，就从它的仓库源码安装。如果已经是最新版，请改用示例注明的版本。"
skew_own_copy:
  en: "If the project has its own {folder} folder, it needs that copy instead: run `python -m pip install -e .` in the project's top folder."
  zh: "如果项目里自带 {folder} 目录，它需要的是自带的这一份：请在项目根目录运行 `python -m pip install -e .`。"
skew_mixed:
  en: It is {library}'s own code that asks for {name}. That points to files from two versions, or to an upgrade made while Python was running.
  zh: 是 {library} 自己的代码在找 {name}。这通常是两个版本的文件混在了一起，或者在 Python 运行期间做了升级。
skew_reinstall:
  en: Restart Python. If it still fails, uninstall {library} and any other package that provides the same module, delete what is left of its folder in `site-packages`, and install one of them again.
  zh: 先重启 Python。如果仍然报错，请卸载 {library} 以及提供同名模块的其他包，删掉 `site-packages` 里残留的目录，再只装其中一个。

gpu_title:
  en: "{library} reported {name}"
  zh: "{library} 报告了 {name}"

pair_title:
  en: "{package} and {needs} do not match"
  zh: "{package} 与 {needs} 的版本不配套"
pair:
  en: "{package} {own} is made for `{needs}{needed}`, and you have {needs} {other}."
  zh: "{package} {own} 要求 `{needs}{needed}`，而你的 {needs} 是 {other}。"
pair_keep:
  en: "To keep your {needs}, install the {package} made for it:"
  zh: 想保留现在的 {needs}，就安装与它配套的 {package}：
pair_or_change:
  en: "Or keep {package} and change {needs}:"
  zh: 或者保留 {package}，更换 {needs}：
pair_change:
  en: "Install the {needs} that this {package} is made for:"
  zh: 安装与这个 {package} 配套的 {needs}：
pair_same_index:
  en: Take both from the same index, so that they are built for the same CUDA.
  zh: 两个包要从同一个源安装，确保对应同一个 CUDA 版本。

library_title:
  en: A shared library was not found
  zh: 找不到某个动态库
library_optional:
  en: Here it is only a warning, so it matters only if you need that feature, such as the GPU.
  zh: 这里它只是警告，只有在你需要相应功能（比如 GPU）时才有影响。
library_apt:
  en: "{file} is a system library, which pip does not install. Slim images and servers often lack it."
  zh: "{file} 是系统库，pip 不会安装它。精简镜像和服务器上经常没有。"
library_apt_fix:
  en: "On Debian or Ubuntu (without `sudo` in a Dockerfile):"
  zh: 在 Debian 或 Ubuntu 上（写在 Dockerfile 里时去掉 `sudo`）：
library_cuda:
  en: "{file} is part of CUDA{version}. A package was built for that CUDA, which is not installed or not on the library path."
  zh: "{file} 属于 CUDA{version}。某个包是按这个 CUDA 构建的，但它没有安装，或不在库搜索路径里。"
library_cuda_fix:
  en: Reinstall the package that wants it in a build for the CUDA that you have, or install CUDA{version} beside that one.
  zh: 请把需要它的那个包换成与现有 CUDA 对应的构建，或者另外再装一套 CUDA{version}。
library_path:
  en: The file's folder has to be in `LD_LIBRARY_PATH` (`PATH` on Windows) before Python starts. Renaming another version's file is not safe.
  zh: 启动 Python 之前，文件所在目录必须在 `LD_LIBRARY_PATH`（Windows 上是 `PATH`）里。把其他版本的文件改名顶替并不可靠。
library_wheel:
  en: "This wheel has the file too, under `site-packages/nvidia`:"
  zh: 下面这个 wheel 也带有该文件，位于 `site-packages/nvidia` 下：
library_cudnn:
  en: "{file} is part of cuDNN{version}, which is installed separately from CUDA. It is missing, in another major version, or not on the library path."
  zh: "{file} 属于 cuDNN{version}，它需要在 CUDA 之外单独安装。现在它没有安装，或主版本不对，或不在库搜索路径里。"
library_cudnn_fix:
  en: Install cuDNN{version} for your CUDA, from https://developer.nvidia.com/cudnn.
  zh: 从 https://developer.nvidia.com/cudnn 安装与你的 CUDA 对应的 cuDNN{version}。
library_tensorrt:
  en: "{file} is part of TensorRT{version}, which is installed separately from CUDA."
  zh: "{file} 属于 TensorRT{version}，它需要在 CUDA 之外单独安装。"
library_tensorrt_fix:
  en: Install TensorRT{version} for your CUDA, from https://developer.nvidia.com/tensorrt.
  zh: 从 https://developer.nvidia.com/tensorrt 安装与你的 CUDA 对应的 TensorRT{version}。
library_nccl:
  en: "{file} is NCCL{version}, the library for communication between GPUs, which is installed separately from CUDA."
  zh: "{file} 是多卡通信库 NCCL{version}，它需要在 CUDA 之外单独安装。"
library_nccl_fix:
  en: Install NCCL{version} for your CUDA, from https://developer.nvidia.com/nccl.
  zh: 从 https://developer.nvidia.com/nccl 安装与你的 CUDA 对应的 NCCL{version}。
library_driver:
  en: "{file} comes with the NVIDIA driver, not with the CUDA toolkit or any Python package. This process sees no driver."
  zh: "{file} 随 NVIDIA 驱动提供，CUDA 工具包和 Python 包里都没有。当前进程看不到驱动。"
library_driver_fix:
  en: If `nvidia-smi` fails, install the driver, or start the container with `--gpus all`. If it works, put the file's folder on the library path (`/usr/lib/wsl/lib` in WSL). On a machine with no NVIDIA GPU, install the package's CPU build.
  zh: 如果 `nvidia-smi` 运行失败，请安装驱动，或用 `--gpus all` 启动容器。如果它正常，请把文件所在目录加入库搜索路径（WSL 里是 `/usr/lib/wsl/lib`）。没有 NVIDIA GPU 的机器请改装 CPU 版。
library_msvc:
  en: "{file} is part of the Microsoft Visual C++ Redistributable."
  zh: "{file} 属于 Microsoft Visual C++ 运行库。"
library_msvc_fix:
  en: Install the current x64 version from https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist, then open a new terminal.
  zh: 从 https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist 安装最新的 x64 版本，然后重新打开终端。
library_zlib:
  en: "{file} is a build of zlib that some releases of cuDNN 8 need on Windows and do not include."
  zh: "{file} 是 zlib 的一种构建，Windows 上部分 cuDNN 8 版本需要它，但没有自带。"
library_zlib_fix:
  en: Put a 64-bit `zlibwapi.dll` in a folder on `PATH`, such as CUDA's `bin`.
  zh: 把 64 位的 `zlibwapi.dll` 放到 `PATH` 里的某个目录下，比如 CUDA 的 `bin`。
library_torch_cuda:
  en: "{file} comes with certain GPU builds of PyTorch. An extension that was built for one of those is running with another version or a CPU build."
  zh: "{file} 随特定的 GPU 版 PyTorch 提供。某个扩展是按那种构建编译的，现在却搭配了另一个版本或 CPU 版。"
library_torch_cuda_fix:
  en: Print `torch.__version__` and `torch.version.cuda`. Reinstall the last package in the traceback in a build for exactly those, and import `torch` before it.
  zh: 打印 `torch.__version__` 和 `torch.version.cuda`，把 traceback 里最后那个包换成与之完全对应的构建，并在它之前先导入 `torch`。
library_torch:
  en: "{file} is part of PyTorch, in its `lib` folder. Extensions find it only once PyTorch is loaded."
  zh: "{file} 是 PyTorch 的一部分，位于它的 `lib` 目录。扩展只有在 PyTorch 加载之后才能找到它。"
library_torch_fix:
  en: Put `import torch` before the failing import. If it still fails, rebuild the extension with the PyTorch that you have. A C++ program needs that folder on its library path.
  zh: 在出错的导入之前先写 `import torch`。如果仍然报错，请用当前的 PyTorch 重新编译扩展。C++ 程序则需要把该目录加入库搜索路径。
library_ffmpeg:
  en: "{file} is part of FFmpeg. The number in its name ties it to one major release."
  zh: "{file} 属于 FFmpeg，文件名里的数字对应某一个主版本。"
library_ffmpeg_fix:
  en: Install FFmpeg with its shared libraries, in a major version that the package's documentation lists. `ffmpeg -version` shows the libraries that you have.
  zh: 请安装带动态库的 FFmpeg，主版本以该包文档列出的为准。`ffmpeg -version` 可以查看现有库的版本。

asked_title:
  en: The error names a package that it needs
  zh: 报错里写明了需要的包
asked:
  en: The message asks for {names}, which the Python that is running lacks, or has in another version.
  zh: 报错要求安装 {names}，而当前运行的 Python 里没有它，或版本不符。
asked_note:
  en: "On `{module}`: {note}"
  zh: "关于 `{module}`：{note}"
asked_unknown:
  en: I do not know {names}, so I give no command for it. Check the name against the project's own installation guide, then install it.
  zh: 我不认识 {names}，所以不给出命令。请先对照项目自己的安装文档核对包名，再安装。
asked_restart:
  en: Then restart Python, or the notebook's kernel. If it was installed already, import it alone in that Python to see why it fails.
  zh: 然后重启 Python 或 notebook 内核。如果之前已经装过，请在同一个 Python 里单独导入它，看看失败的原因。
option_title:
  en: The error names a setting to change
  zh: 报错里写明了要改的设置
option:
  en: The code that stopped checks for this case, and its message says what it wants.
  zh: 报错的代码专门检查了这种情况，并在信息里写明了它的要求。
option_fix:
  en: Use {setting}, as the message says, in the call, command or config that leads to this error.
  zh: 请按报错所说，在触发它的调用、命令或配置里使用 {setting}。
option_unsafe:
  en: "**This turns off a safety check, and can let a file or server run code on your machine.** Use it only if you trust the source."
  zh: "**这会关闭一项安全检查，文件或服务器可能借此在你的机器上执行代码。** 只在信任来源时使用。"
option_off:
  en: Turn {setting} off ({off}), or remove the line that turns it on. The message says that it does not go with the rest of your setup.
  zh: 请关闭 {setting}（{off}），或删掉开启它的那一行。报错说明它与你的其他设置不能同时使用。
