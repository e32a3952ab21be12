# Remedies that users say they have tried, and that a fix then leaves out. Expressions ignore case.
# A sentence of the user's says so when it holds one of these cues.
cues: \b(tried|already|even (with|at|after)|(did|does|do)(n't| not) (help|work|change|fix)|no (luck|effect|difference)|changed nothing)\b|试过|试了|已经|[没无]用|[没无]效|[也都还]是?不行|也一样|也[会报]|[装启下]过
# Each is found both in that sentence and in the step of the fix.
remedies:
  - batch.?size|\bbs\b|批大小|批量大小
  - no_grad|inference_mode
  - mixed.precision|autocast|\bamp\b|混合精度
  - gradient.checkpointing|梯度检查点
  - max_split_size|expandable_segments|ALLOC_CONF
  - clos\w+ other|other (programs|processes)|其他(程序|进程)
  - num_workers
  - learning.rate|\blr\b|学习率
  - quanti[sz]|量化
  - reinstall|重装|重新安装
  - restart|reboot|重启
  - re-?download|download\w* (\w+ ){1,2}again|重新下载|重下
