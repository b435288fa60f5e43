"""PyTorch: its gradient, its loop and its layers. Only the solutions import it, when called."""

from typing import Any

import numpy as np

from helpers.checker import Either, Exercise, advice, pick, slipped
from helpers.exercises.lessons.lesson_17 import my_softmax
from helpers.maths.inputs import Array

# X, the answers as positions, M and V
NETWORKS = [
    (
        [[1.0, 0], [0, 1], [0, 1]],
        [2, 0, 1],
        [[0.5, -0.3], [-0.4, 1.2]],
        [[1.0, -1, 2], [0.5, 2, -1]],
    ),
    (
        [[1.0, 0, 1], [0, 1, 1], [2, -1, 0], [0, 0, 1]],
        [1, 1, 0, 1],
        [[0.2, -0.7], [0.9, 0.1], [-0.3, 0.6]],
        [[-1.5, 0.4], [0.8, 0.3]],
    ),
]
ERROR_CAUSES = {
    r"Can't call numpy\(\) on Tensor that requires grad": "NumPy cannot work on a tensor whose "
    "operations are being recorded. Use PyTorch's own function, such as torch.tanh.",
    "does not require grad": "No recorded operation leads from M or V to this loss. Each needs "
    "requires_grad=True, and everything between them and the loss must be a tensor.",
    "modified by an inplace operation": "The weights moved between the forward pass and the "
    "backward pass. Find the slopes first, and then take the step.",
    "backward through the graph a second time": "One forward pass allows one backward pass. "
    "Work out the loss again for each step.",
    "only for scalar outputs": "backward starts from one number: the loss.",
    "name 'torch' is not": "Run the notebook's first cells, which import PyTorch.",
}


@advice(
    squashed_twice="The scores go through the softmax twice. What does PyTorch's "
    "cross_entropy expect to be given: probabilities, or scores?",
    bend_left_out="The hidden layer has lost its bend. PyTorch calls it torch.tanh.",
    sum_not_mean="Your loss is the total of the surprises, and it should be their mean.",
)
def network_slopes(X: Array, answers: Any, M: Array, V: Array) -> tuple[Array, Array]:
    """What PyTorch finds for each wrong forward pass, worked out in NumPy."""
    line = X @ M
    hidden, bend = pick((np.tanh(line), 1 - np.tanh(line) ** 2), bend_left_out=(line, 1))
    p, Y = my_softmax(hidden @ V), np.eye(V.shape[1])[answers]
    d_scores = p - Y
    if slipped("squashed_twice"):
        d_p = my_softmax(p) - Y
        d_scores = p * (d_p - np.sum(d_p * p, axis=1, keepdims=True))
    d_scores = d_scores / pick(len(Y), sum_not_mean=1)
    return X.T @ (d_scores @ V.T * bend), hidden.T @ d_scores


def my_torch_gradient(X: Any, answers: Any, M: Any, V: Any) -> Any:
    import torch

    X, answers = torch.tensor(X), torch.tensor(answers)
    M, V = torch.tensor(M, requires_grad=True), torch.tensor(V, requires_grad=True)
    scores = torch.tanh(X @ M) @ V
    loss = torch.nn.functional.cross_entropy(scores, answers)
    loss.backward()
    return M.grad, V.grad


@Exercise(
    my_torch_gradient,
    cases=NETWORKS,
    whole_numbers=False,
    returns="two tensors, (dM, dV)",
    hints=[
        "The forward pass is lesson 18's, with torch.tanh in the place of np.tanh.",
        "torch.nn.functional.cross_entropy takes the scores, and then the answers.",
        "loss.backward() returns nothing. It leaves the slopes in M.grad and V.grad.",
    ],
    clues={
        r"(return|=) .*\.backward\(": "backward returns nothing. It leaves the slopes in .grad.",
        r"\.grad\b": "A tensor's .grad is None until loss.backward() has run, with its brackets.",
    },
    error_causes=ERROR_CAUSES,
)
@advice(swapped="The two results have changed places. The slopes along M come first.")
def torch_gradient(X: Array, answers: Any, M: Array, V: Array) -> Any:
    dM, dV = network_slopes(X, answers, M, V)
    return pick((dM, dV), swapped=(dV, dM))


def my_torch_loop(X: Any, answers: Any, M: Any, V: Any, iterations: int) -> Any:
    import torch

    X, answers = torch.tensor(X), torch.tensor(answers)
    M, V = torch.tensor(M, requires_grad=True), torch.tensor(V, requires_grad=True)
    optimizer = torch.optim.SGD([M, V], lr=0.5)
    for _ in range(iterations):
        scores = torch.tanh(X @ M) @ V
        loss = torch.nn.functional.cross_entropy(scores, answers)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return M.detach(), V.detach()


def broken_torch_loop(X: Any, answers: Any, M: Any, V: Any, iterations: int) -> Any:
    import torch

    X, answers = torch.tensor(X), torch.tensor(answers)
    M, V = torch.tensor(M, requires_grad=True), torch.tensor(V, requires_grad=True)
    optimizer = torch.optim.SGD([V], lr=0.5)
    for _ in range(iterations):
        scores = torch.tanh(X @ M) @ V
        p = torch.softmax(scores, dim=1)
        loss = torch.nn.functional.cross_entropy(p, answers)
        loss.backward()
        optimizer.step()
    return M.detach(), V.detach()


@Exercise(
    my_torch_loop,
    broken=broken_torch_loop,
    whole_numbers=False,
    cases=[(*NETWORKS[0], 2), (*NETWORKS[1], 5), (*NETWORKS[0], 1)],
    returns="two tensors, the trained (M, V)",
    hints=[
        "Compare the M that is returned with the M that was given. Who is told about M?",
        "Read the loop beside the one that trained our network. Which line does it lack?",
        "cross_entropy does a softmax of its own. What should it be given?",
    ],
    error_causes=ERROR_CAUSES,
)
@advice(
    weights_left_out="One of the matrices never moves. Which tensors was the optimizer given?",
    slopes_pile_up="Each step uses the sum of all the slopes so far. What clears the old ones?",
    never_moves="Neither matrix moves. Is there a step, with its brackets? And are the slopes "
    "still there when it is taken, or have they just been cleared?",
)
def torch_loop(X: Array, answers: Any, M: Array, V: Array, iterations: int) -> Any:
    rate_of_M, rate_of_V = pick(
        (0.5, 0.5), weights_left_out=Either((0, 0.5), (0.5, 0)), never_moves=(0, 0)
    )
    kept = pick(0, slopes_pile_up=1)
    dM, dV = np.zeros(M.shape), np.zeros(V.shape)
    for _ in range(iterations):
        new_dM, new_dV = network_slopes(X, answers, M, V)
        dM, dV = kept * dM + new_dM, kept * dV + new_dV
        M, V = M - rate_of_M * dM, V - rate_of_V * dV
    return M, V


def my_parameter_count(alphabet: int, length: int, width: int, units: int) -> int:
    embedding = alphabet * width
    first = length * width * units + units
    second = units * alphabet + alphabet
    return embedding + first + second


@Exercise(
    my_parameter_count,
    cases=[(3, 2, 4, 5), (27, 3, 10, 64), (11, 7, 2, 13)],
    returns="one whole number",
    hints=[
        "Count each of the three layers alone. What is the shape of its matrix?",
        "The embedding has one row for each letter, which every place in the context shares.",
        "nn.Linear(a, b) has a × b weights, and a bias for each of its b outputs.",
    ],
)
@advice(
    biases_left_out="Some biases are missing. Each nn.Linear has one for each of its outputs.",
    bias_for_each_input="You count a bias for each input of a layer. It has one for each output.",
    embedding_left_out="The rows of the embedding are learned too. How many numbers do they hold?",
    embedding_for_each_place="You count an embedding for each place in the context. "
    "The places share one.",
    embedding_with_bias="You count biases for the embedding, which has none.",
    one_letter_of_context="The first nn.Linear takes the rows of all the letters in the context, "
    "laid end to end. How many inputs is that?",
)
def parameter_count(alphabet: int, length: int, width: int, units: int) -> int:
    embedding = pick(
        alphabet * width,
        embedding_left_out=0,
        embedding_for_each_place=length * alphabet * width,
        embedding_with_bias=alphabet * width + width,
    )
    inputs = pick(length * width, one_letter_of_context=width)
    biases = pick(
        units + alphabet,
        biases_left_out=Either(0, units, alphabet),
        bias_for_each_input=inputs + units,
    )
    return embedding + inputs * units + units * alphabet + biases
