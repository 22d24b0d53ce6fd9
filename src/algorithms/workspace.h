// The little memory that most calls need, kept between them so that a warm call is one launch.
// A workspace serves one stream, and one call at a time.
#pragma once

#include "algorithms/job.h"

// Gives the job's workspace back to its context.
void workspace_return(struct job *job);
